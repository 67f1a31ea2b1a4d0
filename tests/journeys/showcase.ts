/** A small course, a question about it and a scripted answer. */

export const LABS = {
  "README.md": "# DS300 labs\n\nFour labs in Go. Run `go test ./...` before you hand in.\n",
  "go.mod": "module ds300/labs\n\ngo 1.22\n",
  "lab1/README.md": "# Lab 1: Echo\n\nWrite a UDP server that sends back what it gets, and a client with a timeout.\n",
  "lab2/README.md": "# Lab 2: Clocks\n\nOrder the events of three processes with vector clocks.\n",
  "lab3/README.md": "# Lab 3: Leaders\n\nElect a leader with heartbeats and a growing timeout.\n",
  "lab4/README.md": `# Lab 4: Paxos

Finish the acceptor and the proposer of single-decree Paxos.

## Tests

TestTwoProposers runs two proposers against three acceptors, and fails if two values are chosen.
It delays the first proposer's accept until the second has its promises.
`,
  "lab4/acceptor.go": `package paxos

type Acceptor struct {
	promised Round
	accepted Vote
}

// Prepare answers phase 1 with a promise, or refuses an old round.
func (a *Acceptor) Prepare(round Round) (Vote, bool) {
	if round <= a.promised {
		return Vote{}, false
	}
	a.promised = round
	return a.accepted, true
}

// Accept answers phase 2. A value is chosen once a majority of acceptors accept it.
func (a *Acceptor) Accept(vote Vote) bool {
	if vote.Round < a.accepted.Round {
		return false
	}
	a.accepted = vote
	return true
}
`,
  "lab4/types.go": "package paxos\n\ntype Round int\n\ntype Vote struct {\n\tRound Round\n\tValue string\n}\n",
};

export const LECTURES = {
  "README.md": "# DS300: Distributed systems\n\nNotes for each week's lecture.\n",
  "notes/05-clocks.md": "# Logical clocks\n\nAn event happens before another if a chain of messages links them.\n",
  "notes/06-quorums.md": "# Quorums\n\nAny two majorities share a member, so one of them knows of the last write.\n",
  "notes/07-paxos.md": `# Paxos

Paxos lets a group agree on one value, though messages are late or lost.

## The promise

An acceptor that has promised round n refuses every accept below n.
Without this rule two proposers can each win a majority, and two values are chosen.
`,
};

export const QUESTION =
  "Two values are chosen in @git:labs:lab4/ when two proposers race. Which rule of Paxos do I break?";

export const ANSWER = `Your acceptor makes a promise, and then does not keep it.

\`Accept\` compares the round with the last **accepted** one [labs/lab4/acceptor.go: "vote.Round < a.accepted.Round"], but the lecture’s rule is about the last **promised** one [lectures/notes/07-paxos.md: "refuses every accept below n"].

The test holds back one message [labs/lab4/README.md: "delays the first proposer's accept"], so this happens:

1. The second proposer gets promises for round 2, with no vote in them.
2. The late accept for round 1 arrives, and you take it.
3. Round 2 is accepted too, with another value.

Compare with the promise, and raise it as you accept:

\`\`\`go
if vote.Round < a.promised {
    return false
}
a.promised, a.accepted = vote.Round, vote
\`\`\`
`;
