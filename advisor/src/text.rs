/// As `format!`, which starts so small that most of an answer's phrases would be moved twice as they grow.
macro_rules! text {
    ($($arguments:tt)+) => { $crate::text::write(format_args!($($arguments)+)) };
}

/// Texts end to end, without the cost of formatting.
macro_rules! joined {
    ($($part:expr),+ $(,)?) => { $crate::text::join(&[$(AsRef::<str>::as_ref(&$part)),+]) };
}

pub(crate) fn join(parts: &[&str]) -> String {
    let mut text = String::with_capacity(parts.iter().map(|part| part.len()).sum());
    parts.iter().filter(|part| !part.is_empty()).for_each(|part| text.push_str(part));
    text
}

pub(crate) fn write(arguments: std::fmt::Arguments<'_>) -> String {
    let mut text = String::with_capacity(160);
    std::fmt::write(&mut text, arguments).expect("writing to a string cannot fail");
    text
}
