import pytest

from galaxies.caches import Gradual


def counting(done):
    for number in range(3):
        done.append(number)
        yield
    return "counted"


def test_it_does_only_as_much_as_is_asked():
    work = Gradual(counting(done := []))
    assert done == []
    work.advance(2)
    work.advance(-1)
    assert (done, work.steps_taken, work.is_finished) == ([0, 1], 2, False)


@pytest.mark.parametrize("steps", range(6))
def test_the_result_is_the_same_however_the_work_was_spread(steps):
    work = Gradual(counting(done := []))
    work.advance(steps)
    assert work.finished() == "counted"
    work.advance(1)
    assert (work.finished(), work.is_finished, done) == ("counted", True, [0, 1, 2])
