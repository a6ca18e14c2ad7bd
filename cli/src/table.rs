//! Tables for the terminal and for Markdown.

use std::io::{self, Write};
use std::iter::once;

use unicode_width::UnicodeWidthStr;

use crate::text;

/// Cells as they are meant. They are escaped when the table is written.
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// This many columns hold words, and go to the left. The rest hold numbers.
    pub word_columns: usize,
}

impl Table {
    pub fn write_plain(&self, out: &mut impl Write) -> io::Result<()> {
        for line in self.aligned(text::plain) {
            writeln!(out, "{}", line.join("  ").trim_end())?;
        }
        Ok(())
    }

    pub fn write_markdown(&self, out: &mut impl Write) -> io::Result<()> {
        let mut lines = self.aligned(text::markdown);
        let rule = lines[0].iter().enumerate().map(|(column, title)| {
            let end = if column < self.word_columns { '-' } else { ':' };
            format!("{}{end}", "-".repeat(title.width().max(2) - 1))
        });
        lines.insert(1, rule.collect());
        lines.iter().try_for_each(|line| writeln!(out, "| {} |", line.join(" | ")))
    }

    /// Returns the header and the rows, with the cells of each column padded to one width.
    fn aligned(&self, escape: fn(&str) -> String) -> Vec<Vec<String>> {
        let mut lines: Vec<Vec<String>> = once(&self.header)
            .chain(&self.rows)
            .map(|line| line.iter().map(|cell| escape(cell)).collect())
            .collect();
        for column in 0..self.header.len() {
            let width = lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
            for cell in lines.iter_mut().map(|line| &mut line[column]) {
                let at = if column < self.word_columns { cell.len() } else { 0 };
                cell.insert_str(at, &" ".repeat(width - cell.width()));
            }
        }
        lines
    }
}

/// Writes each name and its value on a line, for the terminal.
pub fn write_facts(facts: &[(&str, String)], out: &mut impl Write) -> io::Result<()> {
    facts.iter().try_for_each(|(name, value)| writeln!(out, "  {name:<9} {}", text::plain(value)))
}
