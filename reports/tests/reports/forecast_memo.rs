//! A forecast's memo, in each shape that a forecast can take.

use rust_decimal::Decimal;
use sanderling_advisor::{
    ForecastQuery, dollars,
    forecasts::{Forecast, OptionKind},
};
use sanderling_catalog::units::Usd;
use sanderling_reports::{ForecastReport, Format, Templates};
use serde_json::Value;

use crate::{assert_has, knowledge};

/// On Tiered Cloud it costs $196.30 a month, and on the awkward one $225 or $300.
const WORK: &str = "workload: {sessions: 1500, duration: 1h, vcpu: 2, memory: 4GiB, cpu_busy: 25%}";
const STRICT: &str = "require: {isolation: microvm, compliance: [soc2]}";
const ANNUAL: &str = "offers: {annual: {offering: tiered, discount: 20%, commit: 2000, term: 12mo}}";

fn read(file: &str) -> Forecast {
    let (catalog, today) = (knowledge().catalog(), "2026-12-25".parse().unwrap());
    let query = ForecastQuery::parse(file, catalog, today).unwrap();
    sanderling_advisor::forecast(knowledge(), &query, &Default::default()).unwrap()
}

/// One workload from January 2027, with more keys for it and for the file.
fn forecast(of_workload: &str, of_file: &str) -> Forecast {
    read(&format!("workloads: {{agent: {{{WORK}, {STRICT}, {of_workload}}}}}\n{of_file}"))
}

fn text(forecast: &Forecast, format: Format) -> String {
    String::from_utf8(ForecastReport::new(forecast).render(format, Templates::built_in()).unwrap()).unwrap()
}

/// The Markdown before the appendix, and the appendix. The HTML is made too, since its template could refuse.
fn halves(forecast: &Forecast) -> (String, String) {
    let html = text(forecast, Format::Html);
    assert!(!html.contains("NaN") && !html.contains("=\"inf"), "{html}");
    let markdown = text(forecast, Format::Markdown);
    let (memo, appendix) = markdown.split_once("## Appendix").unwrap();
    (memo.to_owned(), appendix.to_owned())
}

/// The headings and then the rows of a section's first table.
fn table(forecast: &Forecast, id: &str) -> Vec<Vec<String>> {
    let view: Value = serde_json::from_str(&text(forecast, Format::Json)).unwrap();
    let mut sections = ["memo", "sections"].into_iter().flat_map(|half| view[half].as_array().unwrap());
    let table = &sections.find(|section| section["id"] == id).unwrap()["blocks"][0]["table"];
    let texts = |cells: &Value| {
        Vec::from_iter(cells.as_array().unwrap().iter().map(|cell| cell["text"].as_str().unwrap().to_owned()))
    };
    let rows = table["rows"].as_array().unwrap().iter().map(|row| texts(&row["cells"]));
    [texts(&table["columns"])].into_iter().chain(rows).collect()
}

fn number(shown: &str) -> Decimal {
    let digits = shown.replace(|c: char| !c.is_ascii_digit() && !".-".contains(c), "");
    if digits.is_empty() { Decimal::ZERO } else { digits.parse().unwrap() }
}

#[test]
fn a_steady_year_is_as_worked_out_by_hand() {
    // 12 × $196.30 is $2,355.60, and a quarter is $588.90.
    let forecast = forecast("incumbent: tiered", "");
    let budget = table(&forecast, "budget");
    let ends = Vec::from_iter(budget.iter().map(|row| format!("{} {}", row[0], row.last().unwrap())));
    assert_eq!(
        ends,
        ["Quarter Budget", "2027 Q1 $589", "2027 Q2 $589", "2027 Q3 $589", "2027 Q4 $589", "Total $2,356"]
    );
    let (memo, appendix) = halves(&forecast);
    assert_has(
        &memo,
        &["$2,356 for January to December 2027 (12 months)", "Stays on Tiered Cloud", "| Approved by |"],
    );
    for absent in ["## The offer", "Commitment", "Cost of moving", "If we stay", "in the appendix"] {
        assert!(!memo.contains(absent), "{absent}: {memo}");
    }
    assert_has(&appendix, &["| Dec 2027 |", "| $2,355.60 |", "Tiered Cloud, ", "tiered.example/docs"]);
}

#[test]
fn the_memo_runs_from_the_decision_to_the_signatures() {
    let forecast = forecast("incumbent: tiered, growth: 15%", ANNUAL);
    let (memo, _) = halves(&forecast);
    let headings = Vec::from_iter(memo.lines().filter_map(|line| line.strip_prefix("## ")));
    let asked = headings.iter().position(|&heading| heading == "What is asked").unwrap();
    assert_eq!(
        headings[asked + 1..asked + 4],
        ["The budget by quarter", "The offer", "Why not the alternatives"]
    );
    assert_eq!(headings[headings.len() - 2..], ["What it rests on", "Approval"]);
    let saving = format!("| saves {} |", dollars(forecast.offers[0].saving.unwrap()));
    assert_has(
        &memo,
        &["$2,000 to Tiered Cloud under the offer annual", "of which $2,000 is committed", &saving],
    );
    let html = text(&forecast, Format::Html);
    assert_has(&html, &["id=\"offer\" class=\"overleaf\"", "With no offer</text>", "Faster growth</text>"]);
}

#[test]
fn a_commitment_that_renews_is_approved_for_all_its_terms() {
    let forecast = forecast(
        "incumbent: tiered, growth: 5%",
        &format!("months: 24\n{}", ANNUAL.replace("12mo", "12mo, renews: true")),
    );
    assert_has(
        &halves(&forecast).0,
        &["January 2027 to December 2028 in 2 terms", "of which $4,000 is committed"],
    );
}

#[test]
fn the_opening_figures_give_an_advised_offers_loss_at_slower_growth() {
    let mut forecast = forecast("incumbent: tiered, growth: 15%", ANNUAL);
    assert!(!halves(&forecast).0.contains("Lost by signing"));
    forecast.offers[0].saving_slower = Some(Usd(Decimal::from(-4321)));
    let view: Value = serde_json::from_str(&text(&forecast, Format::Json)).unwrap();
    assert_has(&view["figures"].to_string(), &["Lost by signing", "\"$4,321\""]);
}

#[test]
fn rows_and_columns_add_up_as_shown() {
    for (growth, months) in [("0%", 12), ("7.3%", 13), ("15%", 24), ("-4%", 25), ("3.1%", 60)] {
        let forecast = forecast(
            &format!("incumbent: awkward, moving_cost: 33.5, growth: {growth}"),
            &format!("start: 2027-02\nmonths: {months}\n{}", ANNUAL.replace("2000", "1000")),
        );
        for id in ["budget", "months"] {
            let rows = table(&forecast, id);
            let (headings, total) = (&rows[0], rows.last().unwrap());
            let sum = headings.iter().position(|heading| heading == "Budget").unwrap();
            assert_eq!(headings[sum - 2..], ["Offer", "Moving", "Budget", "If we stay"]);
            for row in &rows[1..] {
                assert_eq!(
                    row[1..sum].iter().map(|cell| number(cell)).sum::<Decimal>(),
                    number(&row[sum]),
                    "{row:?}"
                );
            }
            for column in 1..headings.len() {
                let cells = rows[1..rows.len() - 1].iter().map(|row| number(&row[column]));
                assert_eq!(cells.sum::<Decimal>(), number(&total[column]), "{rows:?}");
            }
            let first = &forecast.options[0];
            let stay = forecast.options[forecast.as_today.unwrap()].amount;
            assert_eq!(number(&total[sum + 1]), if id == "months" { stay.0 } else { number(&dollars(stay)) });
            assert_eq!(
                number(&total[sum]),
                if id == "months" { first.amount.0 } else { number(&dollars(first.amount)) }
            );
        }
    }
}

#[test]
fn past_eight_quarters_it_goes_by_year_and_a_part_of_one_says_so() {
    let names = |file: &str| {
        Vec::from_iter(table(&forecast("", file), "budget").into_iter().map(|row| row[0].clone()))
    };
    assert_eq!(names("months: 24")[8], "2028 Q4");
    assert_eq!(names("months: 25"), ["Year", "2027", "2028", "2029 (1 month)", "Total"]);
    assert_eq!(names("months: 1"), ["Quarter", "2027 Q1 (1 month)", "Total"]);
}

#[test]
fn a_move_gives_its_cost_or_says_that_none_was_given() {
    let moved = |more: &str| halves(&forecast(&format!("incumbent: gratis, {more}"), "")).0;
    assert_has(
        &moved("moving_cost: 50"),
        &["**Cost of moving**: $50, within the budget.", "Staying fails a requirement."],
    );
    let memo = moved("");
    assert_has(&memo, &["None was given", "Moves from Gratis Containers to Tiered Cloud"]);
    assert!(!memo.contains("More than staying"), "{memo}");
}

#[test]
fn with_no_incumbent_nothing_is_set_against_staying() {
    let (memo, _) = halves(&forecast("", "months: 1"));
    assert_has(&memo, &["$196 for January 2027 (1 month)", "Goes to Tiered Cloud"]);
    assert!(!memo.contains("If we stay") && !memo.contains("Cost of moving"), "{memo}");
}

#[test]
fn a_split_says_where_each_workload_goes() {
    let loose = WORK.replace("1500", "150000");
    let forecast = read(&format!("workloads: {{agent: {{{WORK}, {STRICT}}}, evals: {{{loose}}}}}"));
    assert_eq!(forecast.options[0].kind, OptionKind::Split);
    let (memo, appendix) = halves(&forecast);
    assert_has(&memo, &["Goes to Tiered Cloud", "Goes to Gratis Containers"]);
    assert_has(&appendix, &["agent on Tiered Cloud", "evals on Gratis Containers"]);
}

#[test]
fn a_lower_bound_says_so_wherever_it_stands() {
    // HIPAA needs the plan that has no published price.
    let later = "changes: [{from: 2027-08, require: {compliance: [soc2, hipaa]}}]";
    let forecast = forecast(&format!("incumbent: tiered, {later}"), "include: [tiered]");
    let bounded = |id| {
        Vec::from_iter(table(&forecast, id)[1..].iter().map(|row| !row.last().unwrap().starts_with('$')))
    };
    assert_eq!(bounded("budget"), [false, false, true, true, true]);
    let budget = table(&forecast, "budget");
    assert_eq!([&budget[0][2], &budget[4][2]], ["Plan fees", "by quote"], "{budget:?}");
    assert_eq!(bounded("months").iter().position(|&is_bound| is_bound), Some(7));
    assert_has(
        &halves(&forecast).0,
        &["From August 2027", "| At least $", "a budget of at least $", "no cap"],
    );
    assert_has(&text(&forecast, Format::Html), &["At least</text>"]);
    let csv = text(&forecast, Format::Csv);
    let flags = Vec::from_iter(
        csv::Reader::from_reader(csv.as_bytes()).records().map(|row| &row.unwrap()[10] == "true"),
    );
    assert_eq!(flags, Vec::from_iter((1..=12).map(|month| month >= 8)));
}

#[test]
fn advice_with_a_condition_is_approved_only_on_that_condition() {
    let (unproven, _) = halves(&forecast("", "include: [quoted]"));
    assert_has(&unproven, &["if Quoted Compute confirms", "yet to be quoted", "only once the conditions"]);
    assert!(!unproven.contains("$0"), "{unproven}");
    assert!(!halves(&forecast("", "")).0.contains("only once the conditions"));
}

#[test]
fn what_is_no_advice_asks_for_no_approval() {
    for (incumbent, has_options) in [(", incumbent: tiered", true), ("", false)] {
        let forecast = read(&format!(
            "exclude: [quoted]\nworkloads: {{big: {{workload: {{sessions: 10, vcpu: 64}}{incumbent}}}}}"
        ));
        assert_eq!((forecast.is_advice, !forecast.options.is_empty()), (false, has_options));
        let (memo, appendix) = halves(&forecast);
        assert_has(&memo, &["no approval is asked for", "## The workloads", "| Read by |"]);
        assert!(
            !memo.contains("I approve") && !memo.contains("to approve") && !memo.contains("Approved"),
            "{memo}"
        );
        assert_eq!(
            [memo.contains("Not for approval"), appendix.contains("Month by month")],
            [has_options; 2]
        );
        assert_eq!(text(&forecast, Format::Csv).lines().count(), 13);
    }
}

#[test]
fn what_the_memo_has_no_room_for_is_in_the_appendix() {
    let mut forecast = forecast("incumbent: tiered", "");
    forecast.confirm = (1..=60).map(|number| format!("Ask question {number}.")).collect();
    let (memo, appendix) = halves(&forecast);
    let moved = forecast.confirm.iter().filter(|question| appendix.contains(*question)).count();
    assert_has(
        &memo,
        &["Ask question 1.", &format!("And {moved} more, under “The memo, continued” in the appendix.")],
    );
    assert!(forecast.confirm.iter().all(|question| memo.contains(question) != appendix.contains(question)));
}

#[test]
fn the_csv_has_numbers_that_add_up_to_the_total() {
    let forecast = forecast("incumbent: tiered, growth: 15%", ANNUAL);
    let csv = text(&forecast, Format::Csv);
    let rows = Vec::from_iter(csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap));
    let amount = |row: &csv::StringRecord, column: usize| row[column].parse::<Decimal>().unwrap();
    for row in &rows {
        assert!(amount(row, 6) < Decimal::ZERO);
        assert_eq!((4..9).map(|column| amount(row, column)).sum::<Decimal>(), amount(row, 9));
    }
    assert_eq!(rows.iter().map(|row| amount(row, 9)).sum::<Decimal>(), forecast.options[0].amount.0);
    assert_eq!([&rows[0][0], &rows[0][11], &rows[1][13]], ["2027-01", "196.30", "1725"]);
}

#[test]
fn users_text_stays_text() {
    let forecast = read(&format!(
        "title: \"</title><script>x</script>\\n# \\u202e{{{{kind}}}}\"\ninclude: [awkward]\n\
         workloads: {{'<img src=x>|[a](javascript:b);=1': {{{WORK}, growth: 5%, incumbent: awkward}}}}\n\
         offers: {{'=<u>|`<i>`': {{offering: awkward, discount: 10%}}}}"
    ));
    let html = text(&forecast, Format::Html);
    for markup in ["<script", "<img", "<u>", "<b>\"A", "`<i>", "\"><x", "href=\"javascript", "\u{202e}"] {
        assert!(!html.contains(markup), "{markup}");
    }
    assert_has(&html, &["&lt;img src=x&gt;|[a]", "{{kind}}", "=&lt;u&gt;|`&lt;i&gt;`"]);

    let safe = ["\\\\", "\\<", "\\|", "\\]", "<br>", "<sup>", "</sup>"];
    let live = safe.iter().fold(text(&forecast, Format::Markdown), |text, safe| text.replace(safe, ""));
    assert!(!live.contains('<') && !live.contains("](javascript"), "{live}");
    for table in live.split("\n\n").filter(|block| block.starts_with('|')) {
        let widths = Vec::from_iter(table.lines().map(|row| row.matches('|').count()));
        assert!(widths.len() > 2 && widths.iter().all(|&width| width == widths[0]), "{table}");
    }
    let csv = text(&forecast, Format::Csv);
    assert!(csv.contains(";'=1") && !csv.contains(";=") && !csv.contains(",="), "{csv}");
}

#[test]
fn a_companys_own_template_takes_its_place() {
    let (folder, forecast) = (tempfile::tempdir().unwrap(), forecast("", "title: R&D"));
    std::fs::write(folder.path().join("forecast.html.hbs"), "{{title}}: {{period}}").unwrap();
    std::fs::write(folder.path().join("forecast.md.hbs"), "\n{{titel}}").unwrap();
    let (templates, report) =
        (Templates::from_folder(folder.path()).unwrap(), ForecastReport::new(&forecast));
    assert_eq!(report.html(&templates).unwrap(), "R&amp;D: January to December 2027");
    assert_has(
        &report.markdown(&templates).unwrap_err().to_string(),
        &["forecast.md.hbs, line 2", "`titel`"],
    );
}

#[test]
fn a_memo_with_offers_says_whose_private_terms_it_holds() {
    let offers = "offers: {a: {offering: tiered, discount: 20%}, b: {offering: tiered, discount: 5%}}";
    let notice = "This forecast holds your private terms for Tiered Cloud. Share it with care.";
    for format in [Format::Html, Format::Markdown] {
        assert_has(&text(&forecast("incumbent: tiered", offers), format), &[notice]);
        assert!(!text(&forecast("incumbent: tiered", ""), format).contains("private terms"));
    }
}
