use KeyCode::{Backspace, Delete, Down, End, Enter, Home, Left, PageDown, Right, Tab, Up};
use glam::vec2;

use super::syntax::Kind;
use super::*;
use crate::atlas::font::CODE;

/// `‸` marks the caret.
fn open(marked: &str) -> Editor {
    let mut editor = Editor::new(marked.replace('‸', ""));
    editor.resize(vec2(1280.0, 720.0));
    editor.move_to(marked.find('‸').unwrap_or(0));
    editor.update(0.0);
    editor
}

fn marked(editor: &Editor) -> String {
    let (before, after) = editor.document.text().split_at(editor.caret);
    format!("{before}‸{after}")
}

fn type_text(editor: &mut Editor, text: &str) {
    text.chars().for_each(|character| editor.input(Input::Character(character)));
}

fn kind_at(editor: &Editor, landmark: &str) -> Option<Kind> {
    let text = editor.document.text();
    let offset = text.find(landmark).unwrap();
    let tokens = editor.highlighter.tokens(text, offset..offset + 1);
    tokens.iter().rfind(|token| token.bytes.contains(&offset)).map(|token| token.kind)
}

#[test]
fn keys_move_and_edit() {
    let cases: [(&str, &[KeyCode], &str); 11] = [
        ("‸", &[Backspace, Delete, Left, Right, Up, Down, PageDown], "‸"),
        ("aé‸Ж", &[Backspace, Delete], "a‸"),
        ("a\n‸b\nc", &[Backspace, Down], "ab\nc‸"),
        ("a‸\nb", &[Delete], "a‸b"),
        ("a\n‸b", &[Left], "a‸\nb"),
        ("‸<=", &[Right], "<‸="),
        ("a\nb‸c\nd", &[Home], "a\n‸bc\nd"),
        ("a\nb‸c\nd", &[End], "a\nbc‸\nd"),
        ("  a‸b\nc", &[Enter, Tab], "  a\n      ‸b\nc"),
        ("abc‸d\na\nabcd", &[Down, Down], "abcd\na\nabc‸d"),
        ("abcd\né\nabc‸d", &[Up], "abcd\né‸\nabcd"),
    ];
    for (before, keys, after) in cases {
        let mut editor = open(before);
        keys.iter().for_each(|&key| editor.input(Input::KeyPressed(key)));
        assert_eq!(marked(&editor), after, "{before:?} {keys:?}");
    }
}

#[test]
fn typing_inserts_all_but_control_characters() {
    let mut editor = open("a‸b");
    type_text(&mut editor, "é\r\u{8}\u{f702}س");
    assert_eq!(marked(&editor), "aéس‸b");
}

#[test]
fn a_click_lands_inside_a_ligature_of_a_scrolled_line() {
    let mut editor = open(&"a != b\n".repeat(100));
    editor.input(Input::Wheel(vec2(0.0, -2.0)));
    let [advance, _] = CODE.measure("a");
    let point = editor.viewport.line_origin(8) + vec2(3.1 * advance, 5.0);
    editor.input(Input::PointerPressed(point));
    let caret = editor.document.place(editor.caret);
    assert_eq!((editor.viewport.top_line, caret.line, caret.column), (6, 8, 3));
}

#[test]
fn the_view_follows_the_caret_past_the_right_edge() {
    let mut editor = open(&"x".repeat(200));
    editor.input(Input::KeyPressed(End));
    let caret_x = editor.viewport.line_origin(0).x + editor.caret_x();
    assert!((0.0..editor.viewport.right()).contains(&caret_x));
}

#[test]
fn only_the_lines_in_view_are_set_and_scrolling_stops_at_the_ends() {
    let mut editor = open(&SAMPLE.repeat(20));
    let (line_count, page) = (editor.document.line_count(), editor.viewport.page());
    for (notches, lines) in [(-1e6, line_count - page..line_count), (1e6, 0..page + 1)] {
        editor.input(Input::Wheel(vec2(0.0, notches)));
        editor.update(0.0);
        assert!(editor.rows.iter().map(|(line, _)| line).eq(lines));
    }
}

#[test]
fn colours_follow_the_syntax_as_it_is_typed() {
    let mut editor = open("‸\nfloat x = sin(vec2(1.0).y); /* end */");
    let kinds = ["float", "sin", "vec2", "1.0", "x"].map(|landmark| kind_at(&editor, landmark));
    let expected = [Kind::Type, Kind::Function, Kind::Type, Kind::Constant].map(Some);
    assert_eq!((&kinds[..4], kinds[4]), (&expected[..], None));
    type_text(&mut editor, "/*");
    assert_eq!(kind_at(&editor, "sin"), Some(Kind::Comment));
}

#[test]
fn random_input_keeps_the_index_of_lines_true() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut editor = open("vec2 a;\n// سلام\n");
    for _ in 0..300 {
        let key = random.choice([Backspace, Delete, Enter, Left, Right, Up, Down]).unwrap();
        editor.input(Input::KeyPressed(key));
        editor.input(Input::Character(random.choice(['=', '>', 'é', 'ل', 'ا', '\r']).unwrap()));
        let document = &editor.document;
        let lines = (0..document.line_count()).map(|line| document.line(line));
        assert!(lines.eq(document.text().split('\n')));
    }
    editor.update(0.0);
    editor.draw(&mut Batch::new());
}

#[test]
fn edits_that_keep_the_syntax_give_the_tokens_of_the_parser() {
    let mut document = Document::new(SAMPLE.to_owned());
    let mut highlighter = syntax::precomputed::Highlighter::new(SAMPLE);
    let edits = [("glowing", 7, "dim"), ("uniform", 0, "\n  "), ("0.04", 1, ""), ("out ", 4, "")];
    for (landmark, removed, inserted) in edits {
        let start = document.text().find(landmark).unwrap();
        let edit = document.replace(start..start + removed, inserted);
        let text = document.text();
        highlighter.edit(text, edit);
        let expected = Highlighter::new(text).tokens(text, 0..text.len());
        assert_eq!(highlighter.tokens(text, 0..text.len()), expected, "{landmark}");
    }
}
