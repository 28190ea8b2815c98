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
 * The saves that wait to be sent.
 *
 * Each save adds a row, and sending removes only the rows that it read before it began. So saves never wait for
 * each other, and one that lands during a backup is sent next.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class changes {
    /** @var int Stands in place of an activity's id. */
    public const WHOLE_COURSE = 0;

    /**
     * Notes a save.
     *
     * @param int $courseid
     * @param int $cmid
     * @return int The change's id.
     */
    public static function add(int $courseid, int $cmid): int {
        global $DB;
        return $DB->insert_record('local_lesbar_change', ['courseid' => $courseid, 'cmid' => $cmid]);
    }

    /**
     * What waits in a course, oldest first.
     *
     * @param int $courseid
     * @return int[] The activity's id by the change's.
     */
    public static function of(int $courseid): array {
        global $DB;
        return array_map('intval', $DB->get_records_menu('local_lesbar_change', ['courseid' => $courseid], 'id', 'id, cmid'));
    }

    /**
     * Removes changes that have been dealt with.
     *
     * @param int[] $ids
     */
    public static function remove(array $ids): void {
        global $DB;
        foreach (array_chunk($ids, 1000) as $some) {
            $DB->delete_records_list('local_lesbar_change', 'id', $some);
        }
    }
}
