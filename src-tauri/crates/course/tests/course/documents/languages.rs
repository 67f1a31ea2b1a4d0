//! Portuguese, Dutch and Italian.

use super::{field_cases, read};

field_cases! {
    a_portuguese_weight: "trabalho1.md", "Este trabalho vale 20% da nota final.", "weight" => ["1: 20%"];
    portuguese_pairs: "trabalho1.md", "O trabalho deve ser feito em dupla.", "group" => ["1: true"];
    a_dutch_weight: "opdracht1.md", "Deze opdracht telt voor 15% mee.", "weight" => ["1: 15%"];
    dutch_requirements: "opdracht1.md", "## Eisen\n\n- Tel de uilen", "requirements" => ["3: Tel de uilen"];
    italian_credits: "sillabo.md", "Crediti: 6 CFU", "credits" => ["1: 6 CFU"];
    an_italian_duration: "esame.md", "Durata: 90 minuti", "duration" => ["1: 90 minuti"];
}

#[test]
fn names_give_the_type() {
    for (paths, r#type) in [
        (["atividades/a.md", "huiswerk2.md", "esercitazioni/a.md"], "assignment"),
        (["ementa.md", "studiewijzer.md", "programma-del-corso.md"], "syllabus"),
        (["aulas/a.md", "hoorcollege3.md", "lezioni/a.md"], "lecture-notes"),
        (["provas/a.md", "hertentamen.md", "appelli.md"], "exam-info"),
    ] {
        paths.iter().for_each(|path| assert_eq!(read(path, "", &[])["type"], r#type, "{path}"));
    }
}
