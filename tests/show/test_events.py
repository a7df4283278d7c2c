from galaxies.clock import ticks
from galaxies.show.events import Cue, EventReader, Note
from tests.support.shows import empty_session, events_of, press, wait


def test_purple_is_cued_when_it_wakes_and_when_it_dies():
    press(session := empty_session(), "G")
    wait(session, 2)
    press(session, "Z")
    wait(session, 1)
    press(session, "z", "O", "z", "G")
    wait(session, 1)
    changes = [(cue.time, cue.kind) for cue in events_of(session, Cue) if cue.kind in ("waking", "death")]
    assert changes == [(0, "waking"), (ticks(2), "death"), (ticks(3), "waking")]


def test_purple_that_settles_by_itself_is_cued():
    session = empty_session()
    with session.show.editing() as universe:
        universe.place([[1] * 7], 9, 9, purple=True)
    wait(session, 2)
    assert [cue.kind for cue in events_of(session, Cue)] == ["waking", "death"]


def test_each_reader_has_its_own_place_and_the_log_stays_short():
    events = empty_session().show.events
    early, late = EventReader(events, Note), EventReader(events, Note)
    events.note("one")
    assert [note.text for note in early.unread()] == ["one"]
    events.warn("two\x1b")
    assert [note.text for note in early.unread()] == ["two?"]
    assert [note.text for note in late.unread()] == ["one", "two?"]
    for number in range(9999):
        events.note(str(number))
    texts = [note.text for note in late.unread()]
    assert len(texts) < 999 and texts[-1] == "9998" and late.unread() == []
