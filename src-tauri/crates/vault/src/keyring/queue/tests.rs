use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use lectern_types::{Cancel, Code};

use super::{Failure, Outcome, Queue};

const FOR_EVER: Duration = Duration::from_secs(3600);

/// A call that blocks, as on a prompt, until it is sent its outcome. The caller cancels once the prompt is up.
fn abandon_prompt(queue: &'static Queue) -> (Sender<Outcome<u8>>, Receiver<u8>) {
    let (answer, answered) = mpsc::channel();
    let (undo, undone) = mpsc::channel();
    let cancel = Cancel::default();
    let from_the_prompt = cancel.clone();
    let prompt = move || {
        from_the_prompt.cancel();
        answered.recv().unwrap_or(Err(Failure::Refused))
    };
    let outcome = queue.call_or_undo(&cancel, prompt, move |late| undo.send(late).unwrap());
    assert!(matches!(outcome, Err(Failure::Stopped(error)) if error.code == Code::Cancelled));
    (answer, undone)
}

#[test]
fn an_unanswered_prompt_is_given_up_on_and_no_second_is_raised() {
    static QUEUE: Queue = Queue::new(Duration::from_millis(200));
    let (_answer, answered) = mpsc::channel::<()>();
    assert_eq!(QUEUE.call(&Cancel::default(), move || Ok(answered.recv())), Err(Failure::Unanswered));
    assert_eq!(QUEUE.call(&Cancel::default(), || Ok("a second prompt")), Err(Failure::Unanswered));
}

#[test]
fn a_late_answer_is_undone_and_frees_the_keyring() {
    static QUEUE: Queue = Queue::new(FOR_EVER);
    let (answer, undone) = abandon_prompt(&QUEUE);
    answer.send(Ok(7)).unwrap();
    assert_eq!(undone.recv(), Ok(7));
    assert_eq!(QUEUE.call(&Cancel::default(), || Ok(8)), Ok(8));
}

#[test]
fn dismissing_a_prompt_answers_those_behind_it_but_not_a_later_try() {
    static QUEUE: Queue = Queue::new(FOR_EVER);
    let (answer, _undone) = abandon_prompt(&QUEUE);
    let dismiss_while_waiting = || {
        let _ = answer.send(Err(Failure::Refused));
        Ok(())
    };
    assert_eq!(QUEUE.take_turn(dismiss_while_waiting).err(), Some(Failure::Refused));
    assert_eq!(QUEUE.call(&Cancel::default(), || Ok(8)), Ok(8));
}

#[test]
fn a_call_that_panics_frees_the_keyring() {
    static QUEUE: Queue = Queue::new(FOR_EVER);
    assert_eq!(QUEUE.call::<()>(&Cancel::default(), || panic!("a fault in the store")), Err(Failure::Unavailable));
    assert_eq!(QUEUE.call(&Cancel::default(), || Ok(8)), Ok(8));
}
