/// As `format!`, which starts so small that most of an answer's phrases would be moved twice as they grow.
macro_rules! text {
    ($($arguments:tt)+) => { $crate::text::write(format_args!($($arguments)+)) };
}

pub(crate) fn write(arguments: std::fmt::Arguments<'_>) -> String {
    let mut text = String::with_capacity(128);
    std::fmt::write(&mut text, arguments).expect("writing to a string cannot fail");
    text
}
