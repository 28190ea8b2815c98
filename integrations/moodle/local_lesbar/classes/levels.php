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
 * Moodle's copy of Lesbar's verdicts, one for each activity, so that a course page never calls Lesbar.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class levels {
    /** @var string[] From the easiest to the hardest. */
    public const ORDER = ['A1', 'A2', 'B1', 'B2', 'C1'];

    /**
     * A course's verdicts.
     *
     * @param int $courseid
     * @return \stdClass[] By the activity's id.
     */
    public static function of(int $courseid): array {
        global $DB;
        return $DB->get_records('local_lesbar_level', ['courseid' => $courseid], 'cmid', 'cmid, id, cefr, target, verdict');
    }

    /**
     * Whether Lesbar had texts of the course when it was last asked.
     *
     * @param int $courseid
     * @return bool
     */
    public static function has_texts(int $courseid): bool {
        global $DB;
        return $DB->record_exists_select('local_lesbar_level', "courseid = ? AND verdict <> 'toolarge'", [$courseid]);
    }

    /**
     * Replaces a course's verdicts.
     *
     * @param int $courseid
     * @param array[] $documents From Lesbar's course summary.
     */
    public static function store(int $courseid, array $documents): void {
        global $DB;
        $byactivity = [];
        foreach ($documents as $document) {
            if (ctype_digit($document['activity'] ?? '')) {
                $byactivity[(int) $document['activity']][] = $document;
            }
        }
        $stored = self::of($courseid);
        foreach ($byactivity as $cmid => $texts) {
            $verdict = self::sum_up($texts);
            if (!isset($stored[$cmid])) {
                $DB->insert_record('local_lesbar_level', ['courseid' => $courseid, 'cmid' => $cmid] + $verdict);
            } else if (array_diff_assoc($verdict, (array) $stored[$cmid])) {
                $DB->update_record('local_lesbar_level', ['id' => $stored[$cmid]->id] + $verdict);
            }
        }
        foreach (array_diff_key($stored, $byactivity) as $cmid => $gone) {
            if ($gone->verdict !== 'toolarge') {
                self::remove($courseid, $cmid);
            }
        }
    }

    /**
     * Marks verdicts as outdated, until the next ones are stored.
     *
     * @param int $courseid
     * @param int[] $cmids
     */
    public static function mark_pending(int $courseid, array $cmids): void {
        global $DB;
        foreach ($cmids as $cmid) {
            $DB->set_field('local_lesbar_level', 'verdict', 'pending', ['courseid' => $courseid, 'cmid' => $cmid]);
        }
    }

    /**
     * Records that an activity, which has no verdict, is too large to send.
     *
     * @param int $courseid
     * @param int $cmid
     */
    public static function mark_too_large(int $courseid, int $cmid): void {
        global $DB;
        $DB->insert_record('local_lesbar_level', ['courseid' => $courseid, 'cmid' => $cmid, 'verdict' => 'toolarge']);
    }

    /**
     * Removes verdicts.
     *
     * @param int $courseid
     * @param int|null $cmid Null for all of the course.
     */
    public static function remove(int $courseid, ?int $cmid = null): void {
        global $DB;
        $DB->delete_records('local_lesbar_level', ['courseid' => $courseid] + ($cmid === null ? [] : ['cmid' => $cmid]));
    }

    /**
     * The verdict on an activity: the level of its hardest text, and too hard if any text is.
     *
     * A hidden text, such as a book's hidden chapter, counts only if all are hidden.
     *
     * @param array[] $texts
     * @return array
     */
    private static function sum_up(array $texts): array {
        $texts = array_filter($texts, fn($text) => $text['visible'] !== false) ?: $texts;
        $levels = array_intersect(self::ORDER, array_column($texts, 'level'));
        $misfits = array_filter($texts, fn($text) => $text['fits'] === false);
        $fitting = array_filter($texts, fn($text) => $text['fits'] === true);
        return [
            'cefr' => end($levels) ?: null,
            'target' => array_column($misfits ?: $fitting, 'target_level')[0] ?? null,
            'verdict' => match (true) {
                (bool) $misfits => 'toohard',
                in_array('failed', array_column($texts, 'state')) => 'unreadable',
                (bool) $fitting => 'fits',
                (bool) $levels => 'level',
                default => 'none',
            },
        ];
    }
}
