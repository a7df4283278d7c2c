"""Everything drawn over the picture in the window: notes, help, read-outs, dialogs and the cursor."""
