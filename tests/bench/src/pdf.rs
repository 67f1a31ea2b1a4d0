//! Sets a document on letter pages in the standard fonts, with each word placed by itself, as TeX does.

use crate::course_files::Block;

/// In characters.
const LINE: usize = 95;
/// In points, from the page's lower left corner.
const LEFT: usize = 72;
const TOP: usize = 720;
const BOTTOM: usize = 72;
const COLUMNS: [usize; 4] = [LEFT, 270, 360, 450];
const FONTS: &str = "/Font << /Text << /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >> \
                     /Bold << /Type /Font /Subtype /Type1 /BaseFont /Times-Bold >> \
                     /Code << /Type /Font /Subtype /Type1 /BaseFont /Courier >> >>";

struct Pages {
    contents: Vec<String>,
    height: usize,
}

pub fn write(blocks: &[Block]) -> Vec<u8> {
    let mut pages = Pages { contents: Vec::new(), height: 0 };
    for block in blocks {
        match block {
            Block::Heading(level, text) => pages.line("Bold", 20 - 3 * level, [text.as_str()]),
            Block::Paragraph(text) => wrapped(text).iter().for_each(|line| pages.line("Text", 11, [line.as_str()])),
            Block::Table(rows) => rows.iter().for_each(|row| pages.line("Text", 11, row.iter().map(String::as_str))),
            Block::Code(code) => code.lines().for_each(|line| pages.line("Code", 9, [line])),
        }
        pages.height -= 9;
    }
    file(&pages.contents)
}

impl Pages {
    fn line<'a>(&mut self, font: &str, size: usize, cells: impl IntoIterator<Item = &'a str>) {
        if self.height < BOTTOM {
            self.contents.push(format!("BT /Text 9 Tf 300 40 Td ({}) Tj ET\n", self.contents.len() + 1));
            self.height = TOP;
        }
        let page = self.contents.last_mut().expect("a page has been begun");
        for (cell, left) in cells.into_iter().zip(COLUMNS) {
            let words = cell.replace('(', "\\(").replace(')', "\\)").replace(' ', ")-333(");
            *page += &format!("BT /{font} {size} Tf {left} {} Td [({words})] TJ ET\n", self.height);
        }
        self.height -= size + 3;
    }
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LINE => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn file(pages: &[String]) -> Vec<u8> {
    let number = |page: usize| 3 + 2 * page;
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", number(page))).collect();
    let shared = format!("/MediaBox [0 0 612 792] /Resources << {FONTS} >>");
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} {shared} >>", pages.len()),
    ];
    for (page, content) in pages.iter().enumerate() {
        objects.push(format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R >>", number(page) + 1));
        objects.push(format!("<< /Length {} >>\nstream\n{content}\nendstream", content.len()));
    }
    let mut file = "%PDF-1.7\n".to_owned();
    let size = objects.len() + 1;
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len()).into_bytes()
}
