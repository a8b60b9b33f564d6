//! A company's own templates.

use sanderling_reports::{Format, Templates};

use crate::{assert_has, report, text};

fn render(files: &[(&str, impl AsRef<[u8]>)], format: Format) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let templates = Templates::from_folder(folder.path()).map_err(|problem| problem.to_string())?;
    let bytes = report("title: R&D").render(format, &templates).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(bytes).unwrap())
}

#[test]
fn a_file_replaces_its_namesake_and_the_rest_stay() {
    let html = render(&[("style.css", ":root { --accent: rebeccapurple }")], Format::Html).unwrap();
    assert_has(&html, &["rebeccapurple", "@media print", "Tiered Cloud"]);
}

#[test]
fn own_templates_have_partials_and_their_formats_escaping() {
    let files = [
        ("report.html.hbs", "{{title}}: {{> who}}"),
        ("who.html.hbs", "{{cover.pick.name}}"),
        ("report.md.hbs", "{{title}}"),
    ];
    assert_eq!(render(&files, Format::Html).unwrap(), "R&amp;D: Tiered Cloud");
    assert_eq!(render(&files, Format::Markdown).unwrap(), "R\\&D");
}

#[test]
fn the_built_in_files_saved_on_windows_give_the_same_report() {
    let saved: Vec<_> = Templates::built_in_files()
        .map(|(name, text)| (name, format!("\u{feff}{}", text.replace('\n', "\r\n"))))
        .collect();
    let files: Vec<_> = saved.iter().map(|(name, text)| (*name, text.as_str())).collect();
    for format in [Format::Html, Format::Markdown] {
        assert_eq!(render(&files, format).unwrap(), text(&report("title: R&D"), format));
    }
}

#[test]
fn windows_1252_matters_only_outside_comments() {
    let commented = b"{{! Zo\xeb }}{{!-- {{caf\xe9}} --}}{{title}}";
    assert_eq!(render(&[("report.md.hbs", commented)], Format::Markdown).unwrap(), "R\\&D");
    assert_has(
        &render(&[("style.css", b"/* Zo\xeb */ a { color: teal }")], Format::Html).unwrap(),
        &["teal"],
    );
    for (name, text) in [
        ("report.html.hbs", &b"{{!\n Zo\xeb }}\nCaf\xe9"[..]),
        ("style.css", b"/*\n Zo\xeb */\na::after { content: '\xe9' }"),
    ] {
        let mistake = render(&[(name, text)], Format::Html).unwrap_err();
        assert_has(&mistake, &[&format!("{name}, line 3"), "save the file as UTF-8"]);
    }
}

#[test]
fn a_mistake_is_named_with_its_file_and_line() {
    let mistake = |name, text: &str| render(&[(name, text)], Format::Html).unwrap_err();
    assert_has(&mistake("report.html.hbs", "\n{{titel}}"), &["report.html.hbs, line 2", "`titel`"]);
    assert_has(&mistake("report.html.hbs", "{{prose titel}}"), &["report.html.hbs", "`titel`"]);
    assert_has(&mistake("table.html.hbs", "{{rose}}"), &["table.html.hbs, line 1", "`rose`"]);
    assert_has(&mistake("report.html.hbs", "\n\n{{#if title}}{{/each}}"), &["report.html.hbs, line 3"]);
    assert_has(&mistake("report.html", "{{title}}"), &["holds no template", "report.html.hbs"]);
}
