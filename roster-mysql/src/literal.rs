//! Statements as text, with their values written in.

use std::fmt::{self, Write};

use roster_sql::{Cell, Statement};

pub(crate) fn append(script: &mut String, statement: &Statement) -> fmt::Result {
    for (sql, value) in statement.pieces() {
        script.push_str(sql);
        match value {
            None => script.write_char(';'),
            Some(Cell::Null(_)) => script.write_str("NULL"),
            Some(Cell::Integer(number)) => write!(script, "{number}"),
            Some(Cell::Real(number)) => write!(script, "{number:e}"),
            Some(Cell::Time(time)) => write!(script, "'{time}'"),
            Some(Cell::Date(day)) => write!(script, "'{day}'"),
            Some(Cell::Text(text)) => append_text(script, text),
        }?;
    }
    Ok(())
}

/// Nothing is escaped, since the server's `sql_mode` decides what an escape means. Text that would need one
/// is written in hexadecimal, which can only be a value. The connection always speaks UTF-8.
fn append_text(script: &mut String, text: &str) -> fmt::Result {
    if !text.bytes().any(|byte| matches!(byte, b'\'' | b'\\') || byte.is_ascii_control()) {
        return write!(script, "'{text}'");
    }
    script.push_str("_utf8mb4 x'");
    text.bytes().try_for_each(|byte| write!(script, "{byte:02x}"))?;
    script.write_char('\'')
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_that_could_end_its_quotes_is_hexadecimal() {
        let cases = [
            ("林 \"?\";", "'林 \"?\";'"),
            ("O'B", "_utf8mb4 x'4f2742'"),
            ("a\\", "_utf8mb4 x'615c'"),
            ("\0\n", "_utf8mb4 x'000a'"),
        ];
        for (text, expected) in cases {
            let mut script = String::new();
            super::append_text(&mut script, text).unwrap();
            assert_eq!(script, expected);
        }
    }
}
