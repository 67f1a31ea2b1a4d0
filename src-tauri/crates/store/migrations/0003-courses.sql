CREATE TABLE courses (
    id         TEXT PRIMARY KEY,
    code       TEXT NOT NULL,
    choices    TEXT NOT NULL, -- JSON: its time zone and the student's other settings
    marks      TEXT NOT NULL, -- JSON: the student's corrections, own deadlines, dismissals and ticks
    schedule   TEXT NOT NULL, -- JSON: its assignments and dates, each with the text of its source lines
    name       TEXT,
    revision   INTEGER NOT NULL, -- rises with each reading that finds a change
    synced_at  TEXT,
    created_at TEXT NOT NULL,
    deleted_at TEXT
) STRICT;

CREATE TABLE course_repos (
    course_id TEXT NOT NULL REFERENCES courses,
    repo_id   TEXT NOT NULL REFERENCES repos,
    role      TEXT NOT NULL,
    label     TEXT,
    stamp     TEXT, -- JSON: which version of it was read last
    work      TEXT, -- JSON: the commits that are no starter code
    error     TEXT, -- JSON: why it could not be read
    UNIQUE (course_id, repo_id)
) STRICT;

CREATE TABLE course_documents (
    course_id TEXT NOT NULL REFERENCES courses,
    repo_id   TEXT NOT NULL REFERENCES repos,
    path      TEXT NOT NULL,
    blob      TEXT NOT NULL,
    type      TEXT NOT NULL,
    counts    INTEGER NOT NULL, -- 0 for a student's copy or notes, and for what the hints exclude
    indexed   TEXT NOT NULL, -- JSON: its fields, summary and dates
    PRIMARY KEY (course_id, repo_id, path)
) STRICT;
CREATE INDEX course_documents_by_blob ON course_documents (blob);
CREATE INDEX course_documents_by_type ON course_documents (course_id, counts, type, repo_id, path);

-- The masked text of the documents that state a date or whose changes are news. A clone forgets its older versions.
CREATE TABLE course_texts (
    blob TEXT PRIMARY KEY,
    zstd BLOB NOT NULL
) STRICT;

-- These cost a student's quota, so they are not left to the cache.
CREATE TABLE course_summaries (
    blob    TEXT PRIMARY KEY,
    model   TEXT NOT NULL,
    summary TEXT NOT NULL
) STRICT;

CREATE TABLE nudges (
    key         TEXT PRIMARY KEY, -- the same event always gets the same one
    course_id   TEXT NOT NULL REFERENCES courses,
    kind        TEXT NOT NULL,
    detail      TEXT NOT NULL, -- JSON
    diff        TEXT, -- JSON
    created_at  TEXT NOT NULL,
    read_at     TEXT,
    notified_at TEXT, -- on the desktop
    reported_at TEXT -- by `lectern course sync`
) STRICT;
