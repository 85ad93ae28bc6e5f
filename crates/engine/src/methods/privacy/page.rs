//! A self-contained page to print, in English or German. Every text is escaped on its way in.

use mempane_protocol::{Language, Time, days};

const STYLE: &str = "body{font:15px/1.5 system-ui,sans-serif;color:#1b1d21;max-width:52em;margin:2em auto;padding:0 1em}\
    h2{margin-top:1.8em;font-size:1.15em}table{border-collapse:collapse;width:100%}tr{break-inside:avoid}\
    th,td{border-bottom:1px solid #c9ccd2;padding:.4em .6em .4em 0;text-align:left;vertical-align:top}\
    td,li,p{white-space:pre-wrap;overflow-wrap:anywhere;unicode-bidi:plaintext}td+td{overflow-wrap:normal}@media print{body{margin:0;font-size:11pt}}";

/// English, then German.
pub type Wording = [&'static str; 2];

pub struct Page {
    html: String,
    is_german: bool,
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Page {
    pub fn new(language: Language, title: Wording) -> Self {
        let is_german = language == Language::German;
        let code = if is_german { "de" } else { "en" };
        let title = title[usize::from(is_german)];
        let head = format!(
            "<meta charset=\"utf-8\"><meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\
             <title>{title}</title><style>{STYLE}</style>"
        );
        Self {
            html: format!(
                "<!doctype html>\n<html lang=\"{code}\"><head>{head}</head><body><main><h1>{title}</h1>\n"
            ),
            is_german,
        }
    }

    pub fn word(&self, wording: Wording) -> String {
        wording[usize::from(self.is_german)].into()
    }

    pub fn day(&self, time: Time) -> String {
        days::of(time).format(if self.is_german { "%d.%m.%Y" } else { "%-d %b %Y" }).to_string()
    }

    pub fn element(&mut self, tag: &'static str, text: &str) {
        self.html += &format!("<{tag}>{}</{tag}>\n", escape(text));
    }

    pub fn section(&mut self, heading: Wording, items: Vec<String>) {
        self.element("h2", &self.word(heading));
        if items.is_empty() {
            return self.element("p", &self.word(["None.", "Keine."]));
        }
        self.html += "<ul>";
        items.iter().for_each(|item| self.element("li", item));
        self.html += "</ul>\n";
    }

    pub fn table<const N: usize>(&mut self, header: [Wording; N], rows: Vec<[String; N]>) {
        self.html += "<table>";
        for (tag, row) in [("th", header.map(|wording| self.word(wording)))]
            .into_iter()
            .chain(rows.into_iter().map(|row| ("td", row)))
        {
            self.html += "<tr>";
            row.iter().for_each(|cell| self.element(tag, cell));
            self.html += "</tr>\n";
        }
        self.html += "</table>\n";
    }

    pub fn finish(self) -> String {
        self.html + "</main></body></html>\n"
    }
}
