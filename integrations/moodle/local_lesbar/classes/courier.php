<?php
// This file is part of Moodle - https://moodle.org/
//
// Moodle is free software: you can redistribute it and/or modify
// it under the terms of the GNU General Public License as published by
// the Free Software Foundation, either version 3 of the License, or
// (at your option) any later version.
//
// Moodle is distributed in the hope that it will be useful,
// but WITHOUT ANY WARRANTY; without even the implied warranty of
// MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the
// GNU General Public License for more details.
//
// You should have received a copy of the GNU General Public License
// along with Moodle.  If not, see <https://www.gnu.org/licenses/>.

namespace local_lesbar;

/**
 * Brings one course in Lesbar up to date, and fetches its levels.
 *
 * A course has one backup under way at a time, its parcel. The parcel is stored with its idempotency key before it is
 * sent, so a repeat is the same request, and it counts as delivered only when its batch has ended. Every step is
 * recorded, so a run may stop anywhere.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class courier {
    /** @var int With more changed activities than this, one backup of the course replaces theirs. */
    private const MOST_SINGLE_BACKUPS = 10;

    /** @var string[] Codes with which Lesbar turns down a backup for its size. */
    private const TOO_LARGE = ['archive_too_large', 'unpacked_too_large', 'too_many_files'];

    /** @var string[] Causes of an outage that may also be a proxy's way to end one long upload. */
    private const BROKEN_OFF = ['timeout', 'network', 'unavailable', 'notlesbar'];

    /** @var \stdClass The course's row in local_lesbar_course. */
    private \stdClass $state;

    /** @var client The way to Lesbar. */
    private client $client;

    /**
     * Use run().
     *
     * @param int $courseid
     * @param int $deadline When to stop waiting for Lesbar.
     */
    private function __construct(
        /** @var int The course. */
        private readonly int $courseid,
        /** @var int When to stop waiting for Lesbar. */
        private readonly int $deadline,
    ) {
        $this->client = \core\di::get(client::class);
    }

    /**
     * Works until the course is up to date, or Lesbar is still busy with it at the deadline.
     *
     * @param int $courseid
     * @param int $deadline
     * @return bool False if Lesbar cannot be used at present.
     */
    public static function run(int $courseid, int $deadline): bool {
        if (!config::is_complete() || get_config('local_lesbar', 'retryat') > self::now()) {
            return false;
        }
        $lock = \core\lock\lock_config::get_lock_factory('local_lesbar')->get_lock("course$courseid", 0);
        if (!$lock) {
            return true;
        }
        try {
            (new self($courseid, $deadline))->work();
            return true;
        } catch (outage $outage) {
            mtrace("Course $courseid waits. {$outage->getMessage()}");
            if ($outage->retryafter) {
                set_config('retryat', self::now() + $outage->retryafter, 'local_lesbar');
            }
            return false;
        } finally {
            $lock->release();
        }
    }

    /**
     * The time.
     *
     * @return int
     */
    public static function now(): int {
        return \core\di::get(\core\clock::class)->time();
    }

    /**
     * Takes steps, and backs off if the fault lies with this course.
     */
    private function work(): void {
        global $DB;
        $key = ['courseid' => $this->courseid];
        if (!$DB->record_exists('local_lesbar_course', $key)) {
            if (!config::follows($this->courseid)) {
                $DB->delete_records('local_lesbar_change', $key);
                return;
            }
            $DB->insert_record('local_lesbar_course', $key);
        }
        $this->state = $DB->get_record('local_lesbar_course', $key);
        // The failure is recorded first, since a backup that runs out of memory ends the process.
        $failures = $this->state->failures + 1;
        $retryat = self::now() + min(MINSECS * 2 ** min($failures - 1, 10), 6 * HOURSECS);
        $this->save(['failures' => $failures, 'retryat' => $retryat]);
        try {
            do {
                $goeson = $this->step();
            } while ($goeson);
            $this->save(['failures' => 0, 'retryat' => 0, 'error' => $this->state->parcelkey ? $this->state->error : null]);
        } catch (outage $outage) {
            $this->save(['failures' => $failures - 1, 'retryat' => 0]);
            throw $outage;
        } catch (\Throwable $exception) {
            $DB->force_transaction_rollback();
            mtrace("Course $this->courseid failed. {$exception->getMessage()}");
            $this->save(['error' => $exception->getMessage()]);
        }
    }

    /**
     * Does the next thing.
     *
     * @return bool Whether to go on.
     */
    private function step(): bool {
        global $DB;
        if (!$DB->record_exists('course', ['id' => $this->courseid])) {
            $this->erase();
            return false;
        }
        if (!config::follows($this->courseid)) {
            $this->forget();
            return false;
        }
        if ($this->state->parcelkey) {
            return $this->deliver();
        }
        $changes = changes::of($this->courseid);
        if ($changes || !$this->state->timescanned) {
            $this->take($changes);
            return true;
        }
        return $this->state->stale && $this->refresh() && changes::of($this->courseid);
    }

    /**
     * Turns the oldest change, and its repeats, into a parcel or a removal.
     *
     * @param int[] $changes Activities' ids by the changes'.
     */
    private function take(array $changes): void {
        $activities = layout::activities($this->courseid);
        $ismany = count(array_intersect($activities, $changes)) > self::MOST_SINGLE_BACKUPS && !$this->state->piecemeal;
        if ($ismany || !$this->state->timescanned || in_array(changes::WHOLE_COURSE, $changes)) {
            $this->scan($activities);
            levels::mark_pending($this->courseid, array_intersect($activities, $changes));
            changes::remove(array_keys($changes));
            return;
        }
        $cmid = reset($changes);
        // It goes to the end of the line first, so that an activity whose backup fails holds up no other.
        $last = changes::add($this->courseid, $cmid);
        changes::remove(array_keys($changes, $cmid));
        if (in_array($cmid, $activities)) {
            $this->pack($cmid);
        } else {
            $this->remove($cmid);
        }
        changes::remove([$last]);
    }

    /**
     * Begins to send the whole course.
     *
     * @param int[] $activities
     */
    private function scan(array $activities): void {
        $layout = layout::fingerprint($this->courseid);
        if ($this->state->piecemeal) {
            foreach (array_unique([...$activities, ...array_keys(levels::of($this->courseid))]) as $cmid) {
                changes::add($this->courseid, $cmid);
            }
        } else {
            $this->pack(changes::WHOLE_COURSE);
        }
        $this->save(['timescanned' => self::now(), 'layout' => $layout]);
    }

    /**
     * Makes the parcel.
     *
     * @param int $cmid
     */
    private function pack(int $cmid): void {
        [$type, $id] = match (true) {
            $cmid === changes::WHOLE_COURSE => ['course', $this->courseid],
            $this->state->piecemeal || isset(levels::of($this->courseid)[$cmid]) => ['activity', $cmid],
            // An activity's own backup does not say where it stands, so a new one goes with its section.
            default => ['section', layout::section_of($cmid)],
        };
        $folder = make_request_directory();
        packer::pack($type, $id, "$folder/backup.mbz");
        $this->delete_file();
        get_file_storage()->create_file_from_pathname($this->file_record(), "$folder/backup.mbz");
        remove_dir($folder);
        $this->save(['parcelkey' => \core\uuid::generate(), 'parcelcmid' => $cmid, 'parcellevel' => config::level()]);
    }

    /**
     * Sends the parcel, or asks what has become of it.
     *
     * @return bool Whether to go on.
     */
    private function deliver(): bool {
        try {
            if (!$this->state->batchid) {
                $this->upload();
                return true;
            }
            $batch = $this->client->batch($this->state->batchid, max(0, min(10, $this->deadline - self::now())));
        } catch (refusal $refusal) {
            // Any other may have been taken, so it is repeated as it is.
            if (!in_array($refusal->problem, ['not_found', 'idempotency_key_reused', ...self::TOO_LARGE])) {
                throw $refusal;
            }
            return $this->bounce($refusal);
        }
        if (in_array($batch['state'], ['expanding', 'running'])) {
            return $this->pause();
        }
        if ($batch['state'] !== 'finished') {
            return $this->bounce(new refusal($batch['error']['code'] ?? $batch['state'], $batch['error']['message'] ?? ''));
        }
        $this->refresh();
        $this->drop_parcel();
        return true;
    }

    /**
     * Hands the parcel to Lesbar.
     */
    private function upload(): void {
        $file = get_file_storage()->get_file(...$this->file_record());
        if (!$file) {
            $this->send_anew();
            return;
        }
        try {
            $batchid = $this->client->submit($this->courseid, $file, $this->state->parcellevel, $this->state->parcelkey);
        } catch (outage $outage) {
            if ($outage->retryafter || !in_array($outage->cause, self::BROKEN_OFF)) {
                throw $outage;
            }
            // If Lesbar answers otherwise, this upload alone is at fault, and must not hold up the other courses.
            $this->client->check();
            throw new refusal('upload_failed', $outage->getMessage());
        }
        $this->save(['batchid' => $batchid]);
        $this->delete_file();
    }

    /**
     * Deals with a parcel that Lesbar did not apply.
     *
     * @param refusal $refusal
     * @return bool Whether to go on.
     */
    private function bounce(refusal $refusal): bool {
        $cmid = (int) $this->state->parcelcmid;
        $iswhole = $cmid === changes::WHOLE_COURSE;
        if ($refusal->problem === 'no_documents') {
            foreach ($iswhole ? array_keys(levels::of($this->courseid)) : [$cmid] as $emptied) {
                $this->remove($emptied);
            }
        } else if (!in_array($refusal->problem, self::TOO_LARGE)) {
            $this->send_anew();
            throw $refusal;
        } else if (!$this->state->piecemeal) {
            $this->save(['piecemeal' => 1]);
            changes::add($this->courseid, $cmid);
        } else {
            // Repeating it cannot help, and its earlier texts are no longer what learners read.
            $this->remove($cmid);
            levels::mark_too_large($this->courseid, $cmid);
        }
        $this->drop_parcel();
        return true;
    }

    /**
     * Puts the parcel's content back among the changes.
     */
    private function send_anew(): void {
        changes::add($this->courseid, $this->state->parcelcmid);
        $this->drop_parcel();
    }

    /**
     * Keeps from asking in a tight loop, since Lesbar may answer a long poll at once.
     *
     * @return bool Whether there is time to ask again.
     */
    private function pause(): bool {
        return self::now() < $this->deadline && sleep(1) === 0;
    }

    /**
     * Takes an activity out of Lesbar.
     *
     * @param int $cmid
     */
    private function remove(int $cmid): void {
        $this->client->remove_activity($this->courseid, $cmid);
        levels::remove($this->courseid, $cmid);
    }

    /**
     * Fetches the levels, and passes on a new name of the course.
     *
     * @return bool Whether they are final.
     */
    private function refresh(): bool {
        global $DB;
        $summary = $this->client->summary($this->courseid);
        if ($summary === null && levels::has_texts($this->courseid)) {
            // Lesbar has lost the course, or someone erased it there.
            changes::add($this->courseid, changes::WHOLE_COURSE);
        }
        levels::store($this->courseid, $summary['documents'] ?? []);
        $name = $DB->get_field('course', 'fullname', ['id' => $this->courseid]);
        if ($summary && $this->state->title && $this->state->title !== sha1($name)) {
            $options = ['context' => \context_course::instance($this->courseid), 'escape' => false];
            $this->client->rename($this->courseid, \core_text::substr(format_string($name, true, $options), 0, 1000));
        }
        $isfinal = !$summary || !($summary['importing'] || $summary['counts']['queued'] || $summary['counts']['running']);
        $this->save(['stale' => (int) !$isfinal, 'title' => $summary ? sha1($name) : $this->state->title]);
        return $isfinal;
    }

    /**
     * Erases a deleted course in Lesbar.
     */
    private function erase(): void {
        global $DB;
        $this->forget();
        $this->client->erase($this->courseid);
        $DB->delete_records('local_lesbar_course', ['id' => $this->state->id]);
    }

    /**
     * Drops all but the course's row, which says that Lesbar may hold its texts.
     */
    private function forget(): void {
        $this->drop_parcel();
        changes::remove(array_keys(changes::of($this->courseid)));
        levels::remove($this->courseid);
        $this->save(['timescanned' => 0, 'stale' => 0]);
    }

    /**
     * Ends the parcel.
     */
    private function drop_parcel(): void {
        $this->save(['parcelkey' => null, 'parcelcmid' => null, 'parcellevel' => null, 'batchid' => null]);
        $this->delete_file();
    }

    /**
     * Deletes the parcel's backup.
     */
    private function delete_file(): void {
        get_file_storage()->delete_area_files(SYSCONTEXTID, 'local_lesbar', 'parcel', $this->courseid);
    }

    /**
     * Where the parcel's backup is kept. Any cron server can reach it there, and no browser.
     *
     * @return array
     */
    private function file_record(): array {
        return [
            'contextid' => SYSCONTEXTID,
            'component' => 'local_lesbar',
            'filearea' => 'parcel',
            'itemid' => $this->courseid,
            'filepath' => '/',
            'filename' => 'backup.mbz',
        ];
    }

    /**
     * Changes the course's row.
     *
     * @param array $fields
     */
    private function save(array $fields): void {
        global $DB;
        $DB->update_record('local_lesbar_course', ['id' => $this->state->id] + $fields);
        $this->state = (object) ($fields + (array) $this->state);
    }
}
