"""The viewer's side of a show: keys, tools and what is drawn over the picture."""
