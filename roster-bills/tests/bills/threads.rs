//! Files of many blocks.

use std::num::NonZeroUsize;

use crate::read_with;

/// Cells whose quotes and line breaks could mislead whoever cuts the file.
const NOTES: [&str; 9] = [
    "plain",
    "\"two\nlines\"",
    "\"a row inside:\nnote,eve,1000\n\"",
    "\"ends in a comma,\"",
    "\"\n\"",
    "\"\"",
    "\"\"\"\n,\"\"\"\"\r\n\"\"\"",
    "5\" disk",
    " \"padded,\n\"",
];

/// A bill of a few megabytes, with the charges that it holds. It is tidy if the last two notes are left out.
fn bill(notes: &[&str], line_end: &str, seed: usize) -> (String, Vec<String>) {
    let (mut text, mut charges) = (format!("note,owner,cost,padding{line_end}"), Vec::new());
    for row in 0..4000 {
        let note = notes[(row * row / 7 + seed) % notes.len()];
        // Most of the text is inside quotes, so that is where most blocks would end.
        let padding = format!("{}\n", "x".repeat(40 + seed)).repeat(row % 23);
        text += &format!("{note},p{row},{row},\"{padding}\"{line_end}");
        charges.push(format!("{row}|||p{row}"));
    }
    (text, charges)
}

fn read_on(threads: usize, text: &str) -> Result<Vec<String>, String> {
    read_with(text, |settings| settings.threads = NonZeroUsize::new(threads))
}

#[test]
fn quoted_line_breaks_survive_any_number_of_threads() {
    for (seed, line_end) in ["\n", "\r\n", "\r"].into_iter().enumerate() {
        for (notes, threads) in [(&NOTES[..7], 1 + seed), (&NOTES[..], 7 - seed)] {
            let (text, charges) = bill(notes, line_end, seed);
            assert!(read_on(threads, &text) == Ok(charges), "{line_end:?} on {threads} threads");
        }
    }
}

#[test]
fn the_first_error_is_reported_with_its_line_on_any_number_of_threads() {
    let text = bill(&NOTES[..2], "\r\n", 0).0.replace(",3000,", ",first,").replace(",3999,", ",second,");
    let start = text[..text.find(",first,").unwrap()].rfind("\r\n").unwrap() + 2;
    let expected =
        format!("line {}: \"first\" in \"cost\" is not a number", text[..start].lines().count() + 1);
    for threads in [1, 2, 8] {
        assert_eq!(read_on(threads, &text), Err(expected.clone()));
    }
}

#[test]
fn every_row_keeps_its_own_tags_when_there_are_more_than_a_thread_remembers() {
    let note = "x".repeat(400);
    let rows = (0..8000).map(|row| format!("{row},owner:p{};note:{note}\n", row % 5000));
    let text = "BilledCost,Tags\n".to_owned() + &String::from_iter(rows);
    let expected: Vec<_> = (0..8000).map(|row| format!("{row}|||p{}", row % 5000)).collect();
    // Each of so many threads has little memory.
    for threads in [1, 200] {
        assert!(read_on(threads, &text).unwrap() == expected, "on {threads} threads");
    }
}
