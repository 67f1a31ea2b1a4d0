super::cases! {
    after_the_date: "Due March 3 at 11:59 p.m." => "2025-03-03 23:59",
    before_the_date: "Due 5pm on Monday, March 3" => "2025-03-03 17:00",
    before_a_day_first_date: "Due 17:00 3 March" => "2025-03-03 17:00",
    midnight_ends_the_day: "Due March 3 at midnight" => "2025-03-03 23:59",
    twelve_pm_is_noon: "Due March 3, 12pm" => "2025-03-03 12:00",
    a_bare_hour_is_unknown: "Due March 3 at 5" => "2025-03-03",
    four_digits_after_kl: "Frist: 3. mars kl. 1600" => "2025-03-03 16:00",
    a_duration_is_no_time: "Examen : 20 mai (3 h)" => "exam 2025-05-20",
    a_zone_offset_is_no_second_time: "due: 2025-03-03 9:00:00 -10:00" => "2025-03-03 09:00",
    an_exam_starts_when_its_span_does: "Exam: May 20, 2-4pm" => "exam 2025-05-20 14:00",
    the_time_of_a_release_is_not_borrowed: "Released Feb 24 at 9am, due March 3" => "2025-03-03",
    a_file_wide_time_applies: "All labs are due at 17:00.\n\nLab 1 is due March 3." => "2025-03-03 17:00",
    a_date_s_own_time_wins: "All labs are due at 17:00.\n\nLab 1 is due March 3, 9:00." => "2025-03-03 09:00",
    a_rule_for_fridays_spares_mondays: "Labs are due Fridays at 5pm.\n\nDue March 3.\n\nDue March 7." => "2025-03-03, 2025-03-07 17:00",
    two_rules_give_no_time: "Labs are due at 5pm. Essays are due at 9am.\n\nDue March 3." => "2025-03-03",
    a_span_may_have_a_double_hyphen: "Final exam: May 20, 7:30--9:30 pm" => "exam 2025-05-20 19:30",
    a_time_may_lack_its_colon: "Due March 3 @ 0500pm" => "2025-03-03 17:00",
    a_dotted_time_after_its_date: "Frist: fredag 7. mars, 16.00" => "2025-03-07 16:00",
    a_dotted_time_after_a_slashed_date: "Deadline: fre 7/3 23.59" => "2025-03-07 23:59",
    points_after_a_date_are_no_time: "Due March 7, 12.50 points" => "2025-03-07",
    a_time_on_the_next_line: "Deadline: 7 March\nTime: 16:00" => "2025-03-07 16:00",
    a_time_in_the_next_item: "# Eksamen\n\n- Dato: 20. mai\n- Tid: 09:00-13:00" => "exam 2025-05-20 09:00",
    a_time_in_the_next_row: "# Exam\n\n| | |\n|-|-|\n| Date | May 20 |\n| Time | 09:00 |" => "exam 2025-05-20 09:00",
    a_weekly_time_below_is_another_thing: "- Deadline: 7 March\n- Time: Mondays 10:15" => "2025-03-07",
}

#[test]
fn a_zone_is_kept_beside_the_time_as_written() {
    for (written, zone) in [
        ("5pm PT", Some("America/Los_Angeles")),
        ("5 p.m. (Eastern)", Some("America/New_York")),
        ("17:00 UTC", Some("UTC")),
        ("17:00 UTC+2", Some("UTC+2")),
        ("17:00 GMT +2", Some("UTC+2")),
        ("17:00 UTC\u{2212}5", Some("UTC-5")),
        ("17:00 UTC+13", Some("UTC+13")),
        ("17:00 UTC - 5 points", Some("UTC")),
        ("17:00 AoE", Some("UTC-12")),
        ("17:00 UTC+5:30", Some("UTC+5:30")),
        ("17:00 (GMT+0545)", Some("UTC+5:45")),
        ("17:00 UTC+9.5", Some("UTC+9:30")),
        ("17:00 UTC-3:30", Some("UTC-3:30")),
        ("17:00 +05:30", Some("UTC+5:30")),
        ("17:00:00 -0800", Some("UTC-8")),
        ("17:00:00.000Z", Some("UTC")),
        ("17:00 +5 bonus points", None),
        ("5pm MST", Some("America/Denver")),
        ("5pm pst", Some("America/Los_Angeles")),
        ("5pm Central Time", Some("America/Chicago")),
        ("5pm Central European Time", Some("Europe/Berlin")),
        ("5pm, Central Hall", None),
        ("17:00 JST", Some("Asia/Tokyo")),
        ("17:00 Oslo time", Some("Europe/Oslo")),
        ("17:00 (Pacific/Auckland)", Some("Pacific/Auckland")),
        ("17:00 America/New_York", Some("America/New_York")),
        ("17:00 Asia/Thimphu", Some("another zone")),
        ("17:00 ICT", Some("another zone")),
        ("5pm (UZT) on the course's site", Some("another zone")),
        ("17:00, ICT 102", None),
        ("17:00. NOT LATER", None),
        ("17:00 CST", Some("CST")),
        ("17:00 IST", Some("IST")),
        ("17:00. Ist das klar?", None),
        ("17:00 et pas plus tard", None),
        ("17:00.\n\nAll times are in Eastern Time.", Some("America/New_York")),
        ("17:00 AoE.\n\nAll times are Eastern.", Some("UTC-12")),
    ] {
        let dated = super::page(&format!("Due March 3, {written}")).deadlines.remove(0);
        assert_eq!((dated.time.as_deref(), dated.zone.as_deref()), (Some("17:00"), zone), "{written}");
    }
}

#[test]
fn a_timestamp_keeps_its_offset() {
    for (stamp, zone) in [("T17:00:00+01:00", "UTC+1"), ("T17:00-05:00", "UTC-5"), (" 17:00:00 -0700", "UTC-7")] {
        let dated = super::page(&format!("---\ndue: 2025-03-03{stamp}\n---\n")).deadlines.remove(0);
        assert_eq!((dated.time.as_deref(), dated.zone.as_deref()), (Some("17:00"), Some(zone)), "{stamp}");
    }
}

#[test]
fn every_listed_region_is_a_zone() {
    let names = include_str!("../../../data/zones.txt").lines().filter_map(|line| Some(line.split_once(':')?.0));
    for name in names.filter(|name| name.contains('/') && !name.starts_with('#')) {
        let dated = super::page(&format!("Due March 3, 17:00 {name}")).deadlines.remove(0);
        assert!(dated.zone.as_deref() == Some(name) && jiff::tz::TimeZone::get(name).is_ok(), "{name}");
    }
}
