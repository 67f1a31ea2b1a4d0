use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PIECES: &str = "due|exam|Final|Lab|by|from|to|and|extended|March|mar|mai|Mon|3|12|31|03|2025|9999|99999|th|de|kl|h|pm|\
    noon|Month|é|İ|\u{301}|.|,|:|/|-|(|)|→| | | |\n|\n\n|\r|# |- |---\n|~~|`|<br>|<!--|-->|<table>|<tr>|</td>|[a](b)|\
    March 3|3.3.|5/6|2025-03-03|9:00|<td rowspan=3 colspan=2>|<td>|+-+|+=+|--- ---|```{note}|{{ page.a }}|- date: |\
    Milestone|Week|Fri|23:59|#|+";

fn text() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> = PIECES.split('|').chain(["|", "|a|Due|\n|-|-|\n|"]).collect();
    let piece = prop_oneof![30 => prop::sample::select(pieces).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec((piece, prop::sample::select(&["", " "][..])), 0..60)
        .prop_map(|pieces| pieces.into_iter().map(|(piece, gap)| piece + gap).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_dates_on_its_own_lines(text in text()) {
        let dates = super::course(&text, &[("page.md", &text)]);
        for dated in dates.deadlines.iter().chain(&dates.exams) {
            prop_assert!((1..=text.split('\n').count()).contains(&dated.line));
        }
    }
}

/// Work that grew with the square of the size would take hours.
#[test]
fn a_full_file_of_one_repeated_piece_is_read() {
    for (opening, piece, deadlines) in [
        ("", "due March 3 ", 1),
        ("# ", "Final 2024 ", 0),
        ("", "<s><!-- {{a}} ", 0),
        ("Mar 3\n", ": Lab due\n", 1),
        ("", "+-+\n", 0),
        ("<table>", "<tr><td rowspan=99>Mar 3<td>Lab due", 1),
    ] {
        let dates = super::page(&(opening.to_owned() + &piece.repeat(256 * 1024 / piece.len())));
        assert_eq!(dates.deadlines.len(), deadlines, "{piece}");
    }
}
