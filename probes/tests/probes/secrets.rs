use sanderling_probes::{Error, ErrorKind, Redactor, Settings};
use secrecy::ExposeSecret;

use crate::scripted::*;

const KEY: &str = "made/up+key=0123456789";

#[tokio::test]
async fn an_echoed_key_reaches_no_sample_report_or_ledger_entry() {
    for padding in [0, 290] {
        let rig = Rig::new();
        rig.target.redactor.register(KEY);
        let page = format!("{}{KEY}\x1b[2J\0{}", "x".repeat(padding), "<p>".repeat(9999));
        let echo = Error::new(ErrorKind::BadCredentials, page);
        rig.provider.always("exec", Cue::Refuse(echo.clone()));
        rig.provider.always("delete", Cue::Refuse(echo));
        let report = rig.run(starts(1)).await;
        let swept = rig.sweep(Default::default()).await;
        let all = format!(
            "{report:?} {swept:?} {:?} {:?}",
            rig.ledger.memory.samples(),
            rig.ledger.memory.entries()
        );
        assert!(!all.contains("made/") && all.contains("[redacted]"), "{all}");
        let message = &report.samples[0].error.as_ref().unwrap().message;
        assert!(message.chars().count() <= 301 && !message.contains(char::is_control));
    }
}

#[test]
fn encoded_and_overlapping_secrets_are_masked() {
    let redactor = Redactor::default();
    [KEY, "0123456789abc", ""].iter().for_each(|secret| redactor.register(secret));
    for spelling in [&format!("{KEY}abc"), "made%2Fup%2Bkey%3D0123456789", r"made\/up+key=0123456789"] {
        assert_eq!(redactor.redact(&format!("<{spelling}>")), "<[redacted]>");
    }
}

#[test]
fn a_mask_is_never_masked_or_cut() {
    for key in ["red", "e", "ted]", "["] {
        let redactor = Redactor::default();
        redactor.register(key);
        assert_eq!(redactor.excerpt(&redactor.excerpt(&format!("bad: {key}!"))), "bad: [redacted]!");
        let padding = "x".repeat(295);
        assert_eq!(redactor.excerpt(&redactor.excerpt(&format!("{padding}{key}"))), format!("{padding}…"));
    }
}

#[test]
fn a_key_file_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("key");
    let settings = Settings::with_variables([("ACME_KEY", ""), ("ACME_KEY_FILE", path.to_str().unwrap())]);
    let utf16 = format!("\u{feff}{KEY}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [KEY.into(), format!("\u{feff}{KEY}\r\n").into_bytes(), utf16] {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(settings.secret("ACME_KEY").unwrap().expose_secret(), KEY);
    }
    assert_eq!(settings.redactor.redact(KEY), "[redacted]");
    for (content, why) in [("\n", "is empty"), ("one\ntwo", "line break")] {
        std::fs::write(&path, content).unwrap();
        assert!(settings.secret("ACME_KEY").unwrap_err().message.contains(why));
    }
    std::fs::write(&path, b"\nmade-up-cl\xe9\n").unwrap();
    assert_eq!(
        settings.secret("ACME_KEY").unwrap_err().message,
        "the file that ACME_KEY_FILE names cannot be read: line 2: a character here is not UTF-8; save the file as UTF-8"
    );
}

#[test]
fn settings_and_their_errors_show_no_value() {
    let settings = Settings::with_variables([("ACME_KEY_FILE", KEY)]);
    assert!(!format!("{settings:?} {:?}", settings.secret("ACME_KEY")).contains(KEY));
}
