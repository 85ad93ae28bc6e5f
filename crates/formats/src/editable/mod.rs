//! A Markdown file that Mempane changes: its exact lines, and which of them make each memory.

mod passages;
mod wording;

pub use passages::{Form, Passage, Setting};

#[derive(Clone, Copy, Default, PartialEq)]
enum Encoding {
    #[default]
    Utf8,
    MarkedUtf8,
    Utf16Le,
    Utf16Be,
}

#[derive(Clone, Default, PartialEq)]
pub struct Document {
    encoding: Encoding,
    /// Each with its ending. The last may have none.
    pub lines: Vec<String>,
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

pub fn split_lines(text: &str) -> Vec<String> {
    text.split_inclusive(if text.contains('\n') { '\n' } else { '\r' }).map(String::from).collect()
}

impl Document {
    /// `None` unless it is text that can be written back byte for byte.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (encoding, text) = match bytes {
            [0xff, 0xfe, rest @ ..] => (Encoding::Utf16Le, from_utf16(rest, u16::from_le_bytes)?),
            [0xfe, 0xff, rest @ ..] => (Encoding::Utf16Be, from_utf16(rest, u16::from_be_bytes)?),
            [0xef, 0xbb, 0xbf, rest @ ..] => (Encoding::MarkedUtf8, String::from_utf8(rest.into()).ok()?),
            _ => (Encoding::Utf8, String::from_utf8(bytes.into()).ok()?),
        };
        (!text.contains('\0')).then(|| Self { encoding, lines: split_lines(&text) })
    }

    pub fn encode(&self) -> Vec<u8> {
        let marked = "\u{feff}".to_owned() + &self.lines.concat();
        match self.encoding {
            Encoding::Utf8 => self.lines.concat().into(),
            Encoding::MarkedUtf8 => marked.into(),
            Encoding::Utf16Le => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    fn ending(&self) -> &'static str {
        let first = self.lines.first().map_or("", String::as_str);
        ["\r\n", "\r"].into_iter().find(|ending| first.ends_with(ending)).unwrap_or("\n")
    }

    pub fn blank_line(&self) -> String {
        self.ending().into()
    }

    /// The same kind of file with other lines.
    pub fn with_lines(&self, mut lines: Vec<String>) -> Self {
        let others = lines.len().saturating_sub(1);
        for line in lines[..others].iter_mut().filter(|line| !line.ends_with(['\n', '\r'])) {
            line.push_str(self.ending());
        }
        Self { encoding: self.encoding, lines }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SETTING: Setting =
        Setting { path: None, may_be_whole: true, is_fit: &|text| !text.contains("unfit") };

    fn texts(source: &str) -> Vec<String> {
        let passages = Document::decode(source.as_bytes()).unwrap().passages(&SETTING);
        passages.iter().filter(|passage| passage.form != Form::Aside).map(Passage::reading).collect()
    }

    #[test]
    fn every_encoding_comes_back_as_it_was() {
        for bytes in [&b"\xef\xbb\xbfa\r\nb"[..], b"\xff\xfea\0\n\0", b"\xfe\xff\0a", b"a\rb\r", b""] {
            assert_eq!(Document::decode(bytes).unwrap().encode(), bytes);
        }
        assert!(
            [&b"K\xf6ln"[..], b"\xff\xfea", b"a\0"].iter().all(|bytes| Document::decode(bytes).is_none())
        );
    }

    #[test]
    fn a_line_that_stands_alone_is_a_passage_and_a_wrapped_one_is_not() {
        assert_eq!(texts("- The van is red\nThe kiln is hot."), ["The van is red", "The kiln is hot."]);
        assert_eq!(texts("The van is red.\nThe kiln is\nhot."), ["The van is red.\nThe kiln is\nhot."]);
        assert_eq!(texts("Use tabs.\n**Why:** Make needs them."), ["Use tabs.\n**Why:** Make needs them."]);
    }

    #[test]
    fn what_is_unfit_does_not_take_its_neighbours_along() {
        assert_eq!(texts("# An unfit title\n- Red"), ["Red"]);
        assert_eq!(texts("# Steps\n1. Build\n2. unfit"), ["Steps: 1. Build", "Steps: 2. unfit"]);
        assert_eq!(texts("---\ntype: user\n---\nRed.\n\nHot."), ["Red.\n\nHot."]);
        assert_eq!(texts("---\ntype: user\n---\nRed.\n\nunfit"), ["Red.", "unfit"]);
    }

    #[test]
    fn a_new_text_takes_the_form_of_its_place() {
        let cases = [
            ("# Van\r\n*  Red\r\n", "Van: Blue\nand new", "# Van\r\n*  Blue\r\n   and new\r\n"),
            ("Red.\n\nHot.", "# Blue\n\nand new", "- # Blue\n  \n  and new\n\nHot."),
            (
                "| Van | Colour |\n|-|-|\n| One | Red |",
                "Van: One; Colour: A|B",
                "| Van | Colour |\n|-|-|\n| One | A\\|B |",
            ),
            ("---\ndescription: Red\n---\n", "Blue: new", "---\ndescription: \"Blue: new\"\n---\n"),
            (
                "---\ntype: user\ndescription: Van\n---\nRed\n",
                "Van\n\nBlue",
                "---\ntype: user\ndescription: Van\n---\nBlue\n",
            ),
            ("---\ntype: user\ndescription: Red\n---\nRed\n", "Blue", "---\ntype: user\n---\nBlue\n"),
        ];
        for (source, text, expected) in cases {
            let mut document = Document::decode(source.as_bytes()).unwrap();
            let passage =
                document.passages(&SETTING).into_iter().find(|passage| passage.form != Form::Aside).unwrap();
            let lines =
                document.reworded(&SETTING, &passage, text.trim_start_matches(&passage.heading)).unwrap();
            document.lines.splice(passage.lines, lines);
            assert_eq!(document.lines.concat(), expected);
        }
    }
}
