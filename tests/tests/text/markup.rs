//! Translators' strings.

use atlas_runtime::{Color, Layout, Markup, RichText, Span};
use atlas_tests::atlas::TILE;
use atlas_tests::seeded;
use atlas_tests::text::font::{BOLD, SHAPED};
use proptest::prelude::*;

const GOLD: Color = Color::hex(0xffcc00);

fn markup() -> Markup {
    let loud = Span::from(GOLD).scale(2.0).flags(1);
    Markup::new().tag("b", BOLD).tag("loud", loud).sprite("jump", TILE, Span::PLAIN)
}

#[test]
fn tags_nest_in_any_case_and_sprites_keep_their_colours() {
    let big = Span::PLAIN.scale(2.0).flags(1);
    let mut expected = RichText::new();
    expected.push("a", Span::PLAIN).push("b", big.color(GOLD));
    expected.push("[b]", big.color(GOLD).font(BOLD)).push_sprite(TILE, big);
    let parsed = markup().parse("a[loud]b[ B ]{ Name }[/ b][jump][/LOUD]", &[("name", "[b]")]);
    assert_eq!(parsed, Ok(expected));
}

#[test]
fn a_value_does_not_turn_its_sentence_around() {
    let x_of_full_stop = |source, name| {
        let layout = Layout::rich(SHAPED, &markup().parse(source, &[("name", name)]).unwrap());
        layout.caret(layout.text().len()).x / layout.size()[0]
    };
    assert_eq!(x_of_full_stop("{name} wins.", "سلام"), 1.0);
    assert_eq!(x_of_full_stop("{name} wins.", "\u{2069}\u{202e}Sam"), 1.0);
    assert_eq!(x_of_full_stop("{name} فاز.", "Sam"), 0.0);
}

#[test]
fn mistakes_say_where_and_what_to_do() {
    let sources = [
        "Привет, [жирный]мир[/жирный]",
        "One\r\nTwo [b]three",
        "[b][loud]Hey[/b][/loud]",
        "Hey[/b]",
        "[jump][/jump]",
        "Press [b to [jump]",
        "Hello, {nom}",
        "Hello, {name",
    ];
    let error = |source| markup().parse(source, &[("name", "Sam")]).unwrap_err().to_string();
    insta::assert_snapshot!(sources.map(error).join("\n"));
}

proptest! {
    #![proptest_config(seeded!(300))]

    #[test]
    fn a_players_text_stays_text(text in r"(\[|\]|\{|\}|/|b|é|\[b\]|\{name\}){0,8}") {
        let escaped = markup().parse(&format!("][b]{}[/b]", Markup::escape(&text)), &[]).unwrap();
        let given = markup().parse("][b]{name}[/b]", &[("name", &text)]).unwrap();
        let expected = format!("]{text}");
        prop_assert_eq!([escaped.text(), given.text()], [&expected; 2]);
        if let Err(error) = markup().parse(&text, &[]) {
            prop_assert!(text[error.offset()..].starts_with(['[', '{']), "{}", error);
        }
    }
}
