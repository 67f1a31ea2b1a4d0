//! `lectern course syllabus`, before the student has confirmed the code.

use lectern_app::App;
use lectern_types::Result;

use crate::output::{Output, inert};

pub fn offer(app: &App, file: String, output: Output) -> Result<()> {
    let offer = app.tracking.syllabus_offer(file.clone())?;
    let members = offer.course.map(|course| app.courses.course_by_id(course)).transpose()?.map(|course| course.repos);
    let [earlier, other] = [offer.replaces, offer.could_replace]
        .map(|copy| members.iter().flatten().find(|member| Some(member.repo) == copy));
    output.result(&offer, || {
        let mut words = vec!["lectern", "course", "syllabus", &file, "--code", &offer.code];
        words.extend(offer.name.iter().flat_map(|name| ["--name", name]));
        words.extend(earlier.iter().flat_map(|member| ["--replace", &member.alias]));
        let command = shlex::try_join(words).unwrap_or_default();
        let choice = other.map(|member| {
            format!("\nBoth files are then read. To replace the earlier one, add --replace {}", member.alias)
        });
        inert(&format!(
            "{} states {}. Nothing is stored yet. If this is right, run:\n{command}{}",
            offer.file,
            offer.found,
            choice.unwrap_or_default()
        ))
    })
}
