use lectern_types::Format::Slides;
use lectern_types::Unsendable;

use crate::samples::{NAMESPACES, pptx, relationships, shape, slide};
use crate::{read, refused};

const PICTURE: &str =
    r#"<p:pic><p:cNvPr descr="A ring&#10;&#10;Description automatically generated"/><a:blip/></p:pic>"#;

fn titled(title: &str) -> String {
    slide(&shape("title", &[("", title)]))
}

/// The text of a deck of one slide, with the parts that it refers to by their kinds.
#[track_caller]
fn only(shapes: &str, related: &[(&str, &str)]) -> String {
    let targets: Vec<_> = related.iter().map(|(kind, _)| (*kind, format!("../{kind}"))).collect();
    let list = relationships(&targets.iter().map(|(kind, target)| (*kind, target.as_str())).collect::<Vec<_>>());
    let names: Vec<_> = related.iter().map(|(kind, _)| format!("ppt/{kind}")).collect();
    let mut others = vec![("ppt/slides/_rels/1.xml.rels", list.as_str())];
    others.extend(names.iter().zip(related).map(|(name, (_, xml))| (name.as_str(), *xml)));
    read(Slides, pptx(&[slide(shapes)], &others)).replace("[Slide 1]\n", "")
}

#[test]
fn slides_come_in_the_order_of_the_show_and_keep_their_numbers() {
    let hidden = titled("Spare").replace("<p:sld ", r#"<p:sld show="0" "#);
    let deck = [titled("First"), slide(""), hidden, "<p:sld>".to_owned(), slide(&shape("", &[("", "[Slide 1]")]))];
    assert_eq!(
        read(Slides, pptx(&deck, &[])),
        "[Slide 1]\n# First\n\n[Slide 2]\n\n[Slide 3: hidden]\n# Spare\n\n\
         [Slide 4]\n[This slide could not be read]\n\n[Slide 5]\n [Slide 1]\n"
    );
}

#[test]
fn the_title_leads_and_the_footer_is_left_out() {
    let grouped = format!("<p:grpSp>{}{PICTURE}</p:grpSp>", shape("", &[("", "Node"), ("", "A")]));
    let shapes = [grouped, shape("sldNum", &[("", "7")]), shape("title", &[("", "Chord")])];
    assert_eq!(only(&shapes.concat(), &[]), "# Chord\n\nNode\nA\n\n[Image: A ring]\n");
}

#[test]
fn bullets_keep_their_depth_and_numbers() {
    let lettered = r#"<a:pPr lvl="1"><a:buAutoNum type="alphaLcParenR"/></a:pPr>"#;
    let body = [("", "Phases"), (lettered, "prepare"), (lettered, "accept"), ("<a:pPr><a:buNone/></a:pPr>", "Done")];
    assert_eq!(only(&shape("body", &body), &[]), "- Phases\n  a) prepare\n  b) accept\n\nDone\n");
}

#[test]
fn speaker_notes_follow_their_slide() {
    let notes = slide(&(shape("body", &[("", "On the exam.")]) + &shape("sldNum", &[("", "1")])));
    assert_eq!(
        only(&shape("title", &[("", "Raft")]), &[("notesSlide", &notes)]),
        "# Raft\n\n[Speaker notes]\nOn the exam.\n"
    );
}

#[test]
fn a_table_keeps_its_columns() {
    let cell = |text| format!("<a:tc><a:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></a:txBody></a:tc>");
    let rows = [["n", "f"], ["3", "1"]].map(|row| format!("<a:tr>{}</a:tr>", row.map(cell).concat())).concat();
    assert_eq!(
        only(&format!("<p:graphicFrame><a:tbl>{rows}</a:tbl></p:graphicFrame>"), &[]),
        "| n | f |\n| --- | --- |\n| 3 | 1 |\n"
    );
}

#[test]
fn charts_and_diagrams_give_their_words() {
    let frames = r#"<p:graphicFrame><c:chart r:id="../chart"/></p:graphicFrame>
        <p:graphicFrame><dgm:relIds r:dm="../diagramData"/></p:graphicFrame>"#;
    let chart = "<c:chartSpace xmlns:a='a' xmlns:c='c'><c:title><a:p><a:t>Latency</a:t></a:p></c:title><c:ser><c:tx><c:v>ms</c:v></c:tx>\
        <c:cat><c:v>Raft</c:v></c:cat><c:val><c:v>12</c:v></c:val></c:ser></c:chartSpace>";
    let points = ["Plan", "Do"].map(|step| format!("<dgm:pt><dgm:t><a:p><a:t>{step}</a:t></a:p></dgm:t></dgm:pt>"));
    let diagram = format!("<dgm:dataModel {NAMESPACES}>{}</dgm:dataModel>", points.concat());
    assert_eq!(
        only(frames, &[("chart", chart), ("diagramData", &diagram)]),
        "[Chart: Latency; ms (Raft 12)]\n\n[Diagram: Plan; Do]\n"
    );
}

#[test]
fn a_formula_is_read_and_not_the_picture_of_it() {
    let formula = shape("", &[("<a14:m><m:oMath><m:r><m:t>𝑛</m:t></m:r></m:oMath></a14:m>", " nodes")]);
    let forms = format!("<mc:Choice>{formula}</mc:Choice><mc:Fallback>{PICTURE}</mc:Fallback>");
    assert_eq!(only(&format!("<mc:AlternateContent>{forms}</mc:AlternateContent>"), &[]), "$n$ nodes\n");
}

#[test]
fn a_deck_with_no_words_says_why() {
    assert_eq!(refused(Slides, pptx(&[slide(PICTURE)], &[])), Unsendable::Scanned);
    assert_eq!(refused(Slides, pptx(&["<p:sld>".to_owned()], &[])), Unsendable::Broken);
}

#[test]
fn merged_cells_stand_in_their_first_row_and_column() {
    let cell =
        |(merge, text)| format!("<a:tc {merge}><a:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></a:txBody></a:tc>");
    let rows = [
        [("rowSpan='2'", "May"), ("gridSpan='2'", "a"), ("hMerge='1'", "old")],
        [("vMerge='1'", "old"), ("", ""), ("", "b")],
    ];
    let rows = rows.map(|row| format!("<a:tr>{}</a:tr>", row.map(cell).concat())).concat();
    assert_eq!(
        only(&format!("<p:graphicFrame><a:tbl>{rows}</a:tbl></p:graphicFrame>"), &[]),
        "| May | a |  |\n| --- | --- | --- |\n|  |  | b |\n"
    );
}

#[test]
fn struck_out_text_is_marked() {
    let run = |(strike, text)| format!("<a:r><a:rPr strike='{strike}'/><a:t>{text}</a:t></a:r>");
    let runs = [("sngStrike", "May"), ("dblStrike", " 3 "), ("noStrike", "May 5")].map(run).concat();
    assert_eq!(only(&format!("<p:sp><p:txBody><a:p>{runs}</a:p></p:txBody></p:sp>"), &[]), "~~May 3~~ May 5\n");
}
