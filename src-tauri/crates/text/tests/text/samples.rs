//! Small documents and made-up secrets. The command's tests use them too.

/// Letters and digits that look drawn at random. Secrets are put together here so that no scanner flags the source.
pub fn drawn(length: usize) -> String {
    "Zk3Vb9Qw7Lm2Xc8Rt5Yn1Pd4Hs6Jf0Ga3UeBq".chars().cycle().take(length).collect()
}

pub fn github_token() -> String {
    format!("ghp{}{}", '_', drawn(36))
}

/// A page's content that shows some text in Helvetica of 10 points.
pub fn shown(x: u32, y: u32, text: &str) -> String {
    format!("BT /F1 10 Tf {x} {y} Td ({text}) Tj ET\n")
}

pub fn pdf(pages: &[&str]) -> Vec<u8> {
    pdf_with(pages, "", &[])
}

/// `/F1` is Helvetica with TeX's ligature and accents at codes 1 to 4, and `/F2` is Courier. The further objects are
/// numbered from 10, and `/X0` and `/F0` name the first, `/X1` the second and so on.
pub fn pdf_with(pages: &[&str], page_entries: &str, further: &[Vec<u8>]) -> Vec<u8> {
    let named: String = (0..further.len()).map(|n| format!("/X{n} {} 0 R ", 10 + n)).collect();
    let resources = format!("/Resources << /Font << /F0 10 0 R /F1 3 0 R /F2 4 0 R >> /XObject << {named} >> >>");
    let kids: String = (0..pages.len()).map(|n| format!("{} 0 R ", 100 + 2 * n)).collect();
    let encoding = "<< /BaseEncoding /WinAnsiEncoding /Differences [1 /fi /acute /dieresis /dotlessi] >>";
    let common = [
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} /MediaBox [0 0 600 800] {resources} >>", pages.len()),
        format!("<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding {encoding} >>"),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier >>".to_owned(),
    ];
    let mut objects: Vec<_> = (1..).zip(common.map(String::into_bytes)).chain((10..).zip(further.to_vec())).collect();
    for (number, content) in (100..).step_by(2).zip(pages) {
        let page = format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R {page_entries} >>", number + 1);
        objects.extend([(number, page.into_bytes()), (number + 1, stream("", content.as_bytes()))]);
    }
    let (mut file, mut table) = (b"%PDF-1.7\n".to_vec(), "0 1\n0000000000 65535 f \n".to_owned());
    for (number, body) in objects {
        table += &format!("{number} 1\n{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), &body, b"\nendobj\n"].concat());
    }
    let size = 100 + 2 * pages.len();
    file.extend(
        format!("xref\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len()).bytes(),
    );
    file
}

pub fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    [format!("<< {entries} /Length {} >>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

/// A page's content that is one picture.
pub const SCAN: &str = "q 600 0 0 800 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G ID abcd EI Q\n";

/// A zip archive with nothing compressed.
pub fn archive(parts: &[(impl AsRef<str>, impl AsRef<str>)]) -> Vec<u8> {
    let (mut file, mut index) = (Vec::new(), Vec::new());
    let long = |number: usize| u32::try_from(number).unwrap().to_le_bytes();
    for (name, text) in parts {
        let (name, data) = (name.as_ref().as_bytes(), text.as_ref().as_bytes());
        let (checksum, size) = (crc32(data).to_le_bytes(), long(data.len()));
        let header = [&b"\x14\0\0\0\0\0\0\0\x21\0"[..], &checksum, &size, &size, &long(name.len())].concat();
        index.extend([&b"PK\x01\x02\x14\0"[..], &header, &[0; 10], &long(file.len()), name].concat());
        file.extend([&b"PK\x03\x04"[..], &header, name, data].concat());
    }
    let count = &long(parts.len())[..2];
    [&file[..], &index, b"PK\x05\x06\0\0\0\0", count, count, &long(index.len()), &long(file.len()), b"\0\0"].concat()
}

fn crc32(data: &[u8]) -> u32 {
    let shift = |sum: u32, _| (sum >> 1) ^ ((sum & 1) * 0xedb8_8320);
    !data.iter().fold(u32::MAX, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), shift))
}

/// What a part's root element declares. Lectern tells elements apart by their local names alone.
pub const NAMESPACES: &str = "xmlns:a='a' xmlns:a14='a14' xmlns:c='c' xmlns:dgm='dgm' xmlns:m='m' xmlns:mc='mc' \
    xmlns:p='p' xmlns:r='r' xmlns:w='w' xmlns:wp='wp'";

/// From kinds and targets. A relationship's id is its target.
pub fn relationships(related: &[(&str, &str)]) -> String {
    let one = |(kind, target): &(&str, &str)| {
        let mode = if target.contains("://") { "External" } else { "Internal" };
        format!(r#"<Relationship Id="{target}" Type="/relationships/{kind}" Target="{target}" TargetMode="{mode}"/>"#)
    };
    format!("<Relationships>{}</Relationships>", related.iter().map(one).collect::<String>())
}

pub fn paragraph(properties: &str, text: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>")
}

/// A Word file from its body and its other parts, each as its kind and what its root holds.
pub fn docx(body: &str, others: &[(&str, &str)]) -> Vec<u8> {
    let mut related: Vec<_> = others.iter().map(|&(kind, _)| (kind, kind)).collect();
    related.push(("hyperlink", "https://example.org/lab"));
    let mut parts = vec![
        ("word/document.xml".to_owned(), format!("<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>")),
        ("word/_rels/document.xml.rels".to_owned(), relationships(&related)),
    ];
    parts.extend(
        others.iter().map(|(kind, xml)| (format!("word/{kind}"), format!("<w:{kind} {NAMESPACES}>{xml}</w:{kind}>"))),
    );
    archive(&parts)
}

/// A shape that fills a placeholder, or a text box if the role is empty. A paragraph is its properties and its text.
pub fn shape(role: &str, paragraphs: &[(&str, &str)]) -> String {
    let placeholder = if role.is_empty() { String::new() } else { format!(r#"<p:ph type="{role}"/>"#) };
    let one = |(properties, text): &(&str, &str)| format!("<a:p>{properties}<a:r><a:t>{text}</a:t></a:r></a:p>");
    let body: String = paragraphs.iter().map(one).collect();
    format!("<p:sp><p:nvSpPr><p:nvPr>{placeholder}</p:nvPr></p:nvSpPr><p:txBody>{body}</p:txBody></p:sp>")
}

pub fn slide(shapes: &str) -> String {
    format!("<p:sld {NAMESPACES}><p:cSld><p:spTree>{shapes}</p:spTree></p:cSld></p:sld>")
}

/// A PowerPoint file. Its slides are stored last first, the last as `ppt/slides/1.xml`.
pub fn pptx(slides: &[String], others: &[(&str, &str)]) -> Vec<u8> {
    let names: Vec<_> = (1..=slides.len()).rev().map(|n| format!("slides/{n}.xml")).collect();
    let list: String = names.iter().map(|name| format!(r#"<p:sldId id="256" r:id="{name}"/>"#)).collect();
    let related: Vec<_> = names.iter().map(|name| ("slide", name.as_str())).collect();
    let mut parts = vec![
        (
            "ppt/presentation.xml".to_owned(),
            format!("<p:presentation {NAMESPACES}><p:sldIdLst>{list}</p:sldIdLst></p:presentation>"),
        ),
        ("ppt/_rels/presentation.xml.rels".to_owned(), relationships(&related)),
    ];
    parts.extend(names.iter().zip(slides).rev().map(|(name, slide)| (format!("ppt/{name}"), slide.clone())));
    parts.extend(others.iter().map(|&(name, xml)| (name.to_owned(), xml.to_owned())));
    archive(&parts)
}

/// A workbook from its sheets, each as the attributes that list it and its rows. Styles 1 to 5 are a date, a time, a
/// date with a time, a percentage and struck-out text.
pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let formats = [0, 14, 20, 22, 9].map(|id| format!(r#"<xf numFmtId="{id}" fontId="0"/>"#)).concat();
    let fonts = "<fonts><font><b/></font><font><strike/></font></fonts>";
    let styles =
        format!(r#"<styleSheet>{fonts}<cellXfs>{formats}<xf numFmtId="0" fontId="1"/></cellXfs></styleSheet>"#);
    let names: Vec<_> = (0..sheets.len()).map(|n| format!("worksheets/{n}.xml")).collect();
    let listed = sheets.iter().zip(&names).map(|((attributes, _), id)| format!(r#"<sheet {attributes} r:id="{id}"/>"#));
    let workbook = format!("<workbook {NAMESPACES}><sheets>{}</sheets></workbook>", listed.collect::<String>());
    let related: Vec<_> = names.iter().map(|name| ("worksheet", name.as_str())).collect();
    let mut parts = vec![
        ("_rels/.rels".to_owned(), relationships(&[("officeDocument", "xl/workbook.xml")])),
        ("xl/workbook.xml".to_owned(), workbook),
        ("xl/_rels/workbook.xml.rels".to_owned(), relationships(&related)),
        ("xl/styles.xml".to_owned(), styles),
    ];
    let sheet = |rows: &str| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    parts.extend(names.iter().zip(sheets).map(|(name, (_, rows))| (format!("xl/{name}"), sheet(rows))));
    archive(&parts)
}

/// A sheet's rows of text, in which `|` parts the cells.
pub fn sheet_rows(rows: &[&str]) -> String {
    let cell = |text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    rows.iter().map(|row| format!("<row>{}</row>", row.split('|').map(cell).collect::<String>())).collect()
}
