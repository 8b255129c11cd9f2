-- What is known of the clock that gave a submission its "saved".

-- Files with the same one were saved one after another in one browser.
ALTER TABLE submissions ADD COLUMN device TEXT NOT NULL DEFAULT '';
-- "slow" if it says before the sheets were made, and "fast" if after the file was received.
ALTER TABLE submissions ADD COLUMN clock_fault TEXT NOT NULL DEFAULT '';
