//! What all the SVG pictures share: colors, the crown, a page and its words.

pub(super) const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

pub(super) const FRAME: &str = "#3b2f2a";
pub(super) const LIGHT: &str = "#f0dfc0";
pub(super) const DARK: &str = "#c39a6b";
/// The dark squares of a board so large that the pattern would drown the queens.
pub(super) const FAINT: &str = "#e0c8a2";
pub(super) const PAPER: &str = "#fbf6ec";
pub(super) const INK: &str = "#231c1a";
pub(super) const GIVEN: &str = "#17549c";
pub(super) const ATTACK: &str = "#cf1f2e";
pub(super) const BLOCK: &str = "#59616b";

/// A queen on a square of 100 × 100, in the fill and the outline of whoever uses it.
pub(super) const CROWN: &str = r##"<g id="queen" transform="scale(.01)" stroke-linejoin="round">
<path d="M28 69 16 33 33 54 32 24 44 51 50 19 56 51 68 24 67 54 84 33 72 69Q50 63 28 69Z"/>
<path d="M28 69Q50 63 72 69L70 77Q50 72 30 77Z"/><path d="M30 77Q50 72 70 77L76 86Q50 91 24 86Z"/>
<circle cx="15.5" cy="31" r="5.5"/><circle cx="32" cy="21.5" r="5.5"/><circle cx="50" cy="16.5" r="5.5"/>
<circle cx="68" cy="21.5" r="5.5"/><circle cx="84.5" cy="31" r="5.5"/></g>"##;

/// Opens a picture with a white background. The caller closes it.
pub(super) fn open(width: f64, height: f64, title: &str) -> String {
    format!(
        r##"<svg {NAMESPACES} width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="8" fill="#fff"/>
"##
    )
}

/// A title and a line under it, both free of markup, in the top 70 pixels of a page.
pub(super) fn heading(left: f64, title: &str, key: &str) -> String {
    format!(
        r#"<text x="{left}" y="34" font-size="17" font-weight="bold" fill="{INK}">{title}</text>
<text x="{left}" y="56" font-size="12" fill="{BLOCK}">{key}</text>
"#
    )
}

/// Words that stay words in XML, which has no place for control characters.
pub(super) fn escaped(words: &str) -> String {
    let printable = words.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
