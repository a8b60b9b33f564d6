use sanderling_catalog::{
    document::{Content, Node, decode, parse, read},
    units::Memory,
};
use serde::Deserialize;

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Outer {
    title: String,
    inner: Inner,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Inner {
    run_count: u64,
    memory: Option<Memory>,
    tags: Vec<String>,
}

const CLEAN: &str = "title: Café\ninner:\n  run_count: 50000\n  memory: 4GiB\n  tags: [no, b]\n";

fn problem(text: &str) -> String {
    read::<Outer>(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let expected: Outer = read(CLEAN.as_bytes()).unwrap();
    assert_eq!(
        (expected.title.as_str(), expected.inner.run_count, expected.inner.tags[0].as_str()),
        ("Café", 50_000, "no")
    );
    let utf16 = |bom: &[u8], bytes: fn(u16) -> [u8; 2]| {
        [bom.to_vec(), CLEAN.encode_utf16().flat_map(bytes).collect()].concat()
    };
    let variants = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        format!("```yaml\n{CLEAN}```\n").into_bytes(),
        CLEAN.replace("  ", "\t").into_bytes(),
        CLEAN.replace(' ', "\u{a0}").into_bytes(),
        CLEAN
            .replace("4GiB", "“4GiB”")
            .replace("run_count: 50000", "Run-Count: 50,000")
            .replace("[no, b]", "no, b")
            .into_bytes(),
        [b"# Zo\xeb\n", CLEAN.as_bytes()].concat(),
        utf16(&[0xff, 0xfe], u16::to_le_bytes),
        utf16(&[0xfe, 0xff], u16::to_be_bytes),
        r#"{"title":"Café","inner":{"run_count":5e4,"memory":"4 GB","tags":["no","b"]}}"#.into(),
    ];
    for (index, bytes) in variants.iter().enumerate() {
        assert_eq!(read::<Outer>(bytes).as_ref(), Ok(&expected), "variant {index}");
    }
    assert_eq!(read::<Outer>(b"# nothing yet\n"), Ok(Outer::default()));
}

#[test]
fn windows_1252_matters_only_outside_comments() {
    let saved = |text: &str| read::<Outer>(&text.chars().map(|c| c as u8).collect::<Vec<_>>());
    assert_eq!(saved("# Zoë\ntitle: Cafe # café\n").unwrap().title, "Cafe");
    for (text, place) in [
        ("# Zoë\ntitle: Café\n", "line 2: title"),
        ("title: |\n  The\n  café\n", "line 3: title"),
        ("inner:\n  tags:\n    - a\n    - é\n", "line 4: inner.tags"),
        ("inner:\n  mémory: 4GiB\n", "line 2: inner.m\u{fffd}mory"),
        ("{\n\"title\": \"Café\"}", "line 2: title"),
        ("# Zoë\ntitle: a\ninner:\u{a0}{memory: 4GiB, tags: []}\n", "line 3"),
    ] {
        let message = saved(text).unwrap_err().to_string();
        assert!(message.starts_with(place) && message.ends_with("save the file as UTF-8"), "{message}");
    }
}

#[test]
fn a_replacement_character_in_valid_text_is_kept() {
    let text = decode("title: a\u{fffd}b".as_bytes()).unwrap();
    assert_eq!(parse(&text).unwrap().field::<String>("title").unwrap().unwrap(), "a\u{fffd}b");
}

#[test]
fn an_encoding_is_never_guessed() {
    let unmarked: Vec<u8> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(decode(&unmarked).unwrap_err().message.ends_with("save it as UTF-8"));
    assert_eq!(decode(b"\xe9 Zo\xc3\xab\xc2\xa0\r\n").unwrap(), "\u{fdd0} Zoë\u{a0}\n");
}

#[test]
fn json_keeps_its_digits_and_lines_in_any_layout() {
    let text = |text: &str| Content::Text(text.to_owned());
    let numbers = "0 -0 50.000 1e3 -1.5E-2 1e999 123456789012345678901234567890123456789012 true false";
    let mut values: Vec<_> = numbers.split(' ').map(|number| (number.to_owned(), text(number))).collect();
    values.extend(
        ["", "null", "~", "007", "#hash", "a: b", "*a", "é🐦"]
            .map(|word| (format!("\"{word}\""), text(word))),
    );
    values.extend([
        (r#""a\/\n\u00e9\ud83d\udc26""#.to_owned(), text("a/\né🐦")),
        ("null".to_owned(), Content::Empty),
        ("[]".to_owned(), Content::List(Vec::new())),
        ("{}".to_owned(), Content::Map(Vec::new())),
    ]);
    for (value, content) in values {
        for (layout, line) in [
            (r#"{"a":@}"#, 1),
            ("{\t\"a\"\t:\t@\t}", 1),
            ("\n  {\n\"b\": 1,\n\n\"a\":\n@\n}\n", 6),
            ("{\r\n\t\"b\": {\r\n \t\"c\": 1\r\n},\"a\"\r\n: @\r\n}", 5),
        ] {
            let json = layout.replace('@', &value);
            let root = parse(&json).unwrap_or_else(|problem| panic!("{problem}\n{json}"));
            assert_eq!(root.get("a"), Some(&Node { line: Some(line), content: content.clone() }), "{json}");
        }
    }
    assert!(
        problem("{\"inner\": {\n\"memory\": 4096}}").starts_with("line 2: inner.memory: `4096` has no unit")
    );
    assert!(problem(r#"{"inner": {"run_count": 1e999}}"#).starts_with("line 1: inner.run_count: "));
    assert!(problem("{\"title\": \"a\",\n\"title\": \"b\"}").starts_with("line 2: "));
}

#[test]
fn a_number_keeps_its_thousands_inside_braces() {
    let text = "title: 3,000 agents\na: {x: $60,000, y: 1,000,000.50, z: [100,200]}\nb: {x: 1,250,\n  y: 2}";
    let tree = sanderling_catalog::document::parse(text).unwrap();
    let values =
        ["title", "a.x", "a.y", "b.x", "b.y"].map(|path| tree.field::<String>(path).unwrap().unwrap());
    assert_eq!(values, ["3,000 agents", "$60000", "1000000.50", "1250", "2"]);
    assert_eq!(tree.get("a.z").unwrap().items().len(), 2);
}

#[test]
fn a_mistake_names_its_line_its_field_and_the_fix() {
    assert_eq!(
        problem("inner:\n  memroy: 4GiB"),
        "line 2: inner.memroy: unknown key `memroy`; did you mean `memory`?"
    );
    assert!(
        problem("title: x\ninner:\n  memory: 4096").starts_with("line 3: inner.memory: `4096` has no unit")
    );
    assert!(problem("inner:\n  run_count: 50.000").contains("ambiguous"));
    assert!(problem("inner:\n  run_count: -3").contains("negative"));
    assert!(problem("inner: {run_count: 0,500}").contains("in quotes"));
    assert!(problem("inner: {run_count: 3, 000}").contains("in quotes"));
    assert!(problem("inner: 4").contains("expected keys such as `run_count: ...`"));
    assert!(problem("title: a\ntitle: b").starts_with("line 2: "));
    assert!(problem("inner:\n  run_count: 1\n  run-count: 2").contains("given twice"));
    assert!(problem("inner:\n\trun_count: 1\n  memory: 1GB").contains("both tabs and spaces"));
    assert!(problem("title: [a\n").contains("not valid YAML"));
    assert!(problem("PK\u{3}\u{4}\0\0x").contains("not a text file"));
    assert!(problem("title: a\ninner: \0x").starts_with("line 2: a zero byte"));
}

#[test]
fn a_hostile_document_is_refused_in_few_words() {
    let mut bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..12 {
        bomb += &format!("a{level}: &a{level} [{}]\n", vec![format!("*a{}", level - 1); 9].join(", "));
    }
    for text in [bomb, "[".repeat(100_000), format!("inner: {{memory: \"\\e[2J{}\"}}", "x".repeat(100_000))] {
        let message = problem(&text);
        assert!(message.len() < 1000 && !message.contains('\u{1b}'), "{message}");
    }
}
