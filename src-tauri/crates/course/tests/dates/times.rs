crate::cases! {
    after_the_date: "Due March 3 at 11:59 p.m." => "2025-03-03 23:59",
    before_the_date: "Due 5pm on Monday, March 3" => "2025-03-03 17:00",
    before_a_day_first_date: "Due 17:00 3 March" => "2025-03-03 17:00",
    midnight_ends_the_day: "Due March 3 at midnight" => "2025-03-03 23:59",
    twelve_pm_is_noon: "Due March 3, 12pm" => "2025-03-03 12:00",
    a_bare_hour_is_unknown: "Due March 3 at 5" => "2025-03-03",
    four_digits_after_kl: "Frist: 3. mars kl. 1600" => "2025-03-03 16:00",
    a_duration_is_no_time: "Examen : 20 mai (3 h)" => "exam 2025-05-20",
    a_zone_offset_is_ignored: "due: 2025-03-03 9:00:00 -10:00" => "2025-03-03 09:00",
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
        ("17:00 UTC+2", Some("Etc/GMT-2")),
        ("17:00 AoE", Some("Etc/GMT+12")),
        ("17:00 UTC+5:30", None),
        ("17:00 CST", None),
        ("17:00 et pas plus tard", None),
    ] {
        let dated = crate::page(&format!("Due March 3, {written}")).deadlines.remove(0);
        assert_eq!((dated.time.as_deref(), dated.zone.as_deref()), (Some("17:00"), zone), "{written}");
    }
}
