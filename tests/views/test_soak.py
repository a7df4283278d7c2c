from statistics import mean

from benchmarks.soak import soak


def test_a_short_soak_raises_nothing_and_holds_its_memory(tmp_path):
    samples = list(soak(tmp_path, (480, 270), hours=0.6, inputs=2000, seed=1))
    autopilot = [sample.in_use for sample in samples if sample.phase == "autopilot"]
    assert len(samples) == 40
    # The first quarter holds the first save and the first few scenes, which warm it up.
    assert mean(autopilot[15:]) < 1.05 * mean(autopilot[5:10])
