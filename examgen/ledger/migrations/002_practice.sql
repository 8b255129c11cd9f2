-- Practice. An attempt at one part is a submission with its marking, so attempts are only ever added.

ALTER TABLE submissions ADD COLUMN label TEXT;  -- the part that was checked, or null for a whole sheet
ALTER TABLE markings ADD COLUMN known REAL;     -- the share of that part that counts as known
CREATE INDEX markings_by_submission ON markings (submission);
CREATE INDEX marks_with_mistakes ON marks (mistake) WHERE mistake IS NOT NULL;

CREATE TABLE courses (
    person INTEGER PRIMARY KEY REFERENCES people,
    topics TEXT NOT NULL,               -- JSON: those on the course, or an empty list for all
    exam_day TEXT                       -- YYYY-MM-DD
);

CREATE TABLE exams (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people,
    minutes INTEGER NOT NULL,
    started REAL NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    handed_in INTEGER NOT NULL DEFAULT 0  -- by the student, and not by the clock
);

-- One problem being worked.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    sheet INTEGER NOT NULL UNIQUE REFERENCES sheets,
    person INTEGER NOT NULL REFERENCES people,
    question TEXT NOT NULL,
    level INTEGER NOT NULL,
    variant TEXT NOT NULL,              -- a digest of the question and its numbers
    finals_only INTEGER NOT NULL,       -- begun "as in the exam"
    exam INTEGER REFERENCES exams,
    retry_of INTEGER REFERENCES rounds,
    paper TEXT,                         -- sheet id and problem number, for a remembered sheet
    -- The rest sums up its attempts, and changes only with one, or at its end.
    worked_at REAL NOT NULL,
    tried REAL NOT NULL DEFAULT 0,      -- the share of its points attempted or given up
    known REAL NOT NULL DEFAULT 0,      -- the share of its points that counts as known
    misses TEXT NOT NULL DEFAULT '{}',  -- JSON: by step, why it is not known
    ended INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX rounds_by_exam ON rounds (exam);
CREATE INDEX rounds_by_retry ON rounds (retry_of);
CREATE INDEX rounds_by_variant ON rounds (variant);

-- What the page shows of a round. No mark is derived from a draft.
CREATE TABLE parts (
    round INTEGER NOT NULL REFERENCES rounds,
    label TEXT NOT NULL,
    draft TEXT NOT NULL DEFAULT '""',   -- JSON: what is in the widget now
    typed_at REAL NOT NULL DEFAULT 0,
    helps INTEGER NOT NULL DEFAULT 0,   -- how many of the free steps of help are open
    steps_shown INTEGER NOT NULL DEFAULT 0,  -- not 0 once its own working is open
    exposed INTEGER NOT NULL DEFAULT 0, -- its answer has been on the screen
    PRIMARY KEY (round, label)
) WITHOUT ROWID;
