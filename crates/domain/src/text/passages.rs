use std::ops::Range;

/// About 120 tokens, which is what the multilingual model was trained on.
const LONGEST_BYTES: usize = 480;
/// Best first.
const BREAKS: [&[&str]; 4] = [&["\n\n"], &["\n", ". ", "? ", "! ", "。"], &["; ", ", "], &[" "]];

/// Cuts a text into stretches of about one length, at the ends of sentences where it can. A short text is one passage.
/// Vectors are stored by passage, so a change here needs a new `ENCODING` in the model's crate.
pub fn passages(text: &str) -> Vec<Range<usize>> {
    let mut passages = Vec::new();
    let mut start = 0;
    while text.len() - start > LONGEST_BYTES {
        let rest = &text[start..];
        let even = rest.len().div_ceil(rest.len().div_ceil(LONGEST_BYTES));
        let from = rest.floor_char_boundary(even / 2);
        let until = rest.floor_char_boundary(LONGEST_BYTES.min(even + even / 4));
        let last_of = |marks: &[&str]| {
            marks.iter().filter_map(|mark| Some(from + rest[from..until].rfind(mark)? + mark.len())).max()
        };
        let length = BREAKS.into_iter().find_map(last_of).unwrap_or(until);
        passages.push(start..start + length);
        start += length;
    }
    passages.push(start..text.len());
    passages
}

#[cfg(test)]
mod tests {
    use super::{LONGEST_BYTES, passages};

    #[test]
    fn passages_cover_a_text_and_end_with_its_sentences() {
        assert_eq!(passages("Short.").len(), 1);
        for unit in ["The kiln is fired on Mondays. ", "部署", "x"] {
            let text = unit.repeat(700);
            let cut: Vec<_> = passages(&text).into_iter().map(|range| &text[range]).collect();
            assert_eq!(cut.concat(), text);
            assert!(cut.iter().all(|passage| (LONGEST_BYTES / 5..=LONGEST_BYTES).contains(&passage.len())));
            assert!(!unit.ends_with(' ') || cut.iter().all(|passage| passage.ends_with(unit)));
        }
    }
}
