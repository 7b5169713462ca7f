from benchmarks.hallmark import STYLES, faulty_total, measure


def test_against_flags_hallmarks_faulty_entries_and_spares_the_valid_in_any_style(real_data):
    counts = measure(real_data / "hallmark")
    flagged, _, total = faulty_total(counts)
    assert total == 395 and flagged / total >= 0.94
    for style in STYLES:
        _, verified, total = counts["valid", style]
        assert total == 454 and verified / total >= 0.99, style
