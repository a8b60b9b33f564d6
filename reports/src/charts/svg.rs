//! A small SVG writer. All text goes through it, and is escaped.

use unicode_width::UnicodeWidthStr;

use crate::escape::escape_html;

pub const LONGEST_NAME: usize = 30;
/// The average width of a character of a label.
const CHARACTER: f64 = 7.1;

#[derive(Clone, Copy)]
pub enum Shape {
    Circle,
    Square,
    Triangle,
    Diamond,
}

/// What a chart is drawn for. Shrinking one drawing would make its text too small to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Canvas {
    Page,
    Phone,
}

impl Canvas {
    pub fn draw_each(draw: impl Fn(Self) -> Option<String>) -> Option<String> {
        Some(draw(Self::Page)? + &draw(Self::Phone)?)
    }

    pub fn width(self) -> f64 {
        self.choose(700.0, 300.0)
    }

    /// The height of each of so many rows. On a page, a long chart closes up so as to fit one sheet.
    pub fn row_height(self, rows: usize, on_page: f64, on_phone: f64) -> f64 {
        const SHEET: f64 = 820.0;
        self.choose((SHEET / rows as f64).clamp(19.0, on_page), on_phone)
    }

    pub fn choose<T>(self, on_page: T, on_phone: T) -> T {
        if self == Self::Page { on_page } else { on_phone }
    }
}

/// Sets out the entries of a chart's key in rows.
pub struct Legend {
    width: f64,
    next: (f64, f64),
}

impl Legend {
    pub fn new(canvas: Canvas) -> Self {
        Self::within(canvas.width())
    }

    pub fn within(width: f64) -> Self {
        Self { width, next: (0.0, 9.0) }
    }

    /// Writes an entry's text, and gives the left end of the room that is kept for its symbol.
    pub fn add(&mut self, svg: &mut Svg, symbol_width: f64, text: &str) -> (f64, f64) {
        let length = symbol_width + 5.0 + width_of(text) * 0.85;
        let (x, y) = if self.next.0 + length > self.width { (0.0, self.next.1 + 17.0) } else { self.next };
        svg.text("note", (x + symbol_width + 5.0, y), text);
        self.next = (x + length + 14.0, y);
        (x, y)
    }

    /// Where the plot can start.
    pub fn bottom(&self) -> f64 {
        self.next.1 + 21.0
    }
}

#[derive(Default)]
pub struct Svg(String);

impl Svg {
    /// Markup with no text from outside in it.
    pub fn raw(&mut self, markup: &str) {
        self.0 += markup;
    }

    pub fn line(&mut self, class: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) {
        self.0 += &format!(r#"<line class="{class}" x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}"/>"#);
    }

    pub fn polyline(&mut self, class: &str, points: &[(f64, f64)]) {
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.0 += &format!(r#"<polyline class="{class}" points="{}"/>"#, points.join(" "));
    }

    pub fn rect(&mut self, class: &str, (x, y): (f64, f64), (width, height): (f64, f64), tip: &str) {
        let tip = escape_html(tip);
        self.0 += &format!(
            r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"><title>{tip}</title></rect>"#
        );
    }

    /// A rectangle filled with the pattern that has this id.
    pub fn hatch(&mut self, pattern: &str, (x, y): (f64, f64), (width, height): (f64, f64)) {
        self.0 += &format!(
            r#"<rect fill="url(#{pattern})" pointer-events="none" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"/>"#
        );
    }

    /// Text whose middle is at height `y`. The classes `middle` and `end` align it.
    pub fn text(&mut self, class: &str, (x, y): (f64, f64), text: &str) {
        self.0 +=
            &format!(r#"<text class="{class}" x="{x:.1}" y="{:.1}">{}</text>"#, y + 4.0, escape_html(text));
    }

    pub fn marker(&mut self, class: &str, shape: Shape, (x, y): (f64, f64), size: f64) {
        let wide = size * 1.25;
        let path = match shape {
            Shape::Circle => format!(
                "m{:.1},0a{size},{size} 0 1 0 {:.1},0a{size},{size} 0 1 0 {:.1},0",
                -size,
                2.0 * size,
                -2.0 * size
            ),
            Shape::Square => {
                format!("m{0:.1},{0:.1}h{1:.1}v{1:.1}h{2:.1}", -size * 0.9, size * 1.8, -size * 1.8)
            }
            Shape::Triangle => format!("m0,{:.1}l{wide:.1},{:.1}h{:.1}", -wide, wide * 1.8, -2.0 * wide),
            Shape::Diamond => format!("m0,{0:.1}l{wide:.1},{wide:.1}l{0:.1},{wide:.1}l{0:.1},{0:.1}", -wide),
        };
        self.0 += &format!(r#"<path class="{class}" d="M{x:.1},{y:.1}{path}z"/>"#);
    }

    /// `description` is what a screen reader says in its place.
    pub fn finish(self, canvas: Canvas, height: f64, description: &str) -> String {
        // `hidden` keeps it out of sight under a style sheet of the user's own that does not know of it.
        let (open, close) = canvas.choose(("", ""), (r#"<div class="for-phone" hidden>"#, "</div>"));
        let width = canvas.width();
        format!(
            r#"{open}<svg class="chart" viewBox="0 0 {width} {height:.0}" role="img" aria-label="{}">{}</svg>{close}"#,
            escape_html(description),
            self.0
        )
    }
}

pub fn width_of(text: &str) -> f64 {
    text.width() as f64 * CHARACTER
}

/// How many characters of a name fit on one line with a figure. It leaves a margin, since the figure is bold.
pub fn room_beside(figure: &str, width: f64) -> usize {
    (((width - width_of(figure)) / (1.15 * CHARACTER)) as usize).max(8)
}

pub fn shorten(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.to_owned()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

/// Where the plot starts, to the right of a column of these names.
pub fn after_names<'a>(names: impl Iterator<Item = &'a str>) -> f64 {
    names.map(|name| width_of(&shorten(name, LONGEST_NAME))).fold(60.0, f64::max) + 18.0
}
