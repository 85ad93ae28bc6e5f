use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// UTF-16 without a byte-order mark shows in the zero bytes of its Latin letters.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(512)];
    let zeros =
        |offset| start.iter().skip(offset).step_by(2).filter(|byte| **byte == 0).count() * 4 > start.len();
    match (zeros(0), zeros(1)) {
        (false, true) => Some(UTF_16LE),
        (true, false) => Some(UTF_16BE),
        _ => None,
    }
}

/// A file may be UTF-8 in one line and Windows-1252 in the next.
fn mixed(bytes: &[u8]) -> String {
    let decoded = |chunk: std::str::Utf8Chunk| {
        chunk.valid().to_owned() + &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0
    };
    std::str::from_utf8(bytes).map_or_else(|_| bytes.utf8_chunks().map(decoded).collect(), String::from)
}

/// Decodes a block at a time.
#[derive(Default)]
pub struct Decoding {
    has_begun: bool,
    utf16: Option<Decoder>,
    /// The ends of a block that only the next one explains: a character that may be cut, and line breaks or padding.
    bytes_held: Vec<u8>,
    text_held: String,
}

impl Decoding {
    /// With `\n` for every line break; `None` if it is not text.
    pub fn next(&mut self, block: &[u8], is_last: bool) -> Option<String> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if is_first {
            let marked = Encoding::for_bom(block)
                .map(|(encoding, _)| encoding)
                .filter(|own| *own != encoding_rs::UTF_8);
            self.utf16 = marked.or_else(|| unmarked_utf16(block)).map(Encoding::new_decoder_with_bom_removal);
        }
        let mut text = std::mem::take(&mut self.text_held);
        if let Some(decoder) = &mut self.utf16 {
            text.reserve(decoder.max_utf8_buffer_length(block.len())?);
            let _ = decoder.decode_to_string(block, &mut text, is_last);
        } else {
            let mut bytes = [&self.bytes_held, block].concat();
            let last_start = (bytes.len().saturating_sub(3)..bytes.len()).rfind(|at| bytes[*at] >= 0xc0);
            self.bytes_held = bytes.split_off(last_start.filter(|_| !is_last).unwrap_or(bytes.len()));
            text += &mixed(&bytes);
        }
        if is_first {
            text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        }
        let settled = match is_last {
            true => text.trim_end_matches(['\u{1a}', '\0']).len(),
            false => text
                .trim_end_matches(['\u{1a}', '\0', '\r'])
                .len()
                .max(text.len().saturating_sub(block.len())),
        };
        self.text_held = text.split_off(settled);
        if text.contains('\r') {
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        }
        (!text.contains('\0')).then_some(text)
    }
}

/// All of it at once.
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    Decoding::default().next(&bytes, true)
}
