from benchmarks.soak import soak


def test_a_short_soak_raises_nothing_and_holds_its_memory(tmp_path):
    samples = list(soak(tmp_path, (480, 270), hours=0.1, inputs=2000, seed=1))
    autopilot = [sample.in_use for sample in samples if sample.phase == "autopilot"]
    assert len(samples) == 40
    assert autopilot[-1] < 1.05 * autopilot[5]
