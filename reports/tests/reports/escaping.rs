//! Text from users and catalogs stays text.

use sanderling_advisor::recommend;
use sanderling_reports::{Format, Report, shared::safe_link};

use crate::{assert_has, comparison, knowledge, query, report, text};

const TITLE: &str = r#"title: "</title><script>x</script>\n# [a](javascript:b) \u202e\u001b[31m {{kind}}""#;

fn awkward_reports() -> [Report; 4] {
    let first = format!("{TITLE}\nexclude: [tiered]");
    [
        report(TITLE),
        report(&first),
        comparison(TITLE),
        comparison(&format!("{TITLE}\ninclude: [awkward, tiered]")),
    ]
}

#[test]
fn html_and_its_charts_gain_no_markup() {
    for report in awkward_reports() {
        let html = text(&report, Format::Html);
        for markup in
            ["<script", "<img", "<u>", "<b>\"A", "<i>Awk", "\"><x", "href=\"javascript", "\u{202e}", "\u{1b}"]
        {
            assert!(!html.contains(markup), "{markup}");
        }
        assert_has(
            &html,
            &[
                "&lt;/title&gt;&lt;script&gt;",
                "{{kind}}",
                "=1+1 &lt;b&gt;&quot;A&amp;B&quot;&lt;/b&gt; | *x*</text>",
            ],
        );
    }
}

#[test]
fn markdown_gains_no_markup_and_its_tables_hold() {
    for report in awkward_reports() {
        let markdown = text(&report, Format::Markdown);
        assert!(
            markdown.starts_with(r"# \</title\>\<script\>x\</script\> \# \[a\](javascript:b)"),
            "{markdown}"
        );
        let live = ["\\\\", "\\<", "\\|", "\\]", "<br>", "<sup>", "</sup>"]
            .iter()
            .fold(markdown, |text, safe| text.replace(safe, ""));
        assert!(!live.contains('<') && !live.contains("](javascript"), "{live}");
        for table in live.split("\n\n").filter(|block| block.starts_with('|')) {
            let widths: Vec<usize> = table.lines().map(|row| row.matches('|').count()).collect();
            assert!(widths.len() > 2 && widths.iter().all(|&width| width == widths[0]), "{table}");
        }
    }
}

#[test]
fn no_csv_field_is_a_formula() {
    let mut answer = recommend(knowledge(), &query(""), None).unwrap();
    for (name, safe) in [
        ("=1", "'=1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@A", "'@A"),
        ("\t=1", " '=1"),
        ("a;=1", "a;'=1"),
        ("a-b", "a-b"),
    ] {
        name.clone_into(&mut answer.ranked[0].name);
        let csv = text(&Report::of_answer(&answer), Format::Csv);
        assert_eq!(&csv::Reader::from_reader(csv.as_bytes()).records().next().unwrap().unwrap()[2], safe);
    }
}

#[test]
fn only_web_addresses_become_links() {
    for address in [
        "javascript:alert(1)",
        " JaVa\nScript:alert(1)",
        "data:text/html,x",
        "file:///etc/hosts",
        "//a.example",
        "",
    ] {
        assert_eq!(safe_link(address), None, "{address}");
    }
    assert_eq!(safe_link("https://a.example/b(c)?d=\"|").unwrap(), "https://a.example/b%28c%29?d=%22%7C");

    // A catalog refuses such an address, but a saved answer is only JSON.
    let mut answer = recommend(knowledge(), &query("include: [tiered]"), None).unwrap();
    for source in &mut answer.sources {
        *source =
            sanderling_catalog::Source { url: Some("javascript:alert(1)".to_owned()), ..source.clone() };
    }
    for format in [Format::Html, Format::Markdown] {
        assert!(!text(&Report::of_answer(&answer), format).contains("javascript:"));
    }
}
