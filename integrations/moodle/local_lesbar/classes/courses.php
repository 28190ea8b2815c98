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
 * Which of the site's courses need work.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class courses {
    /**
     * Has every course scanned again after the address, key or default level has changed.
     */
    public static function follow_settings(): void {
        $settings = hash('sha256', json_encode([config::url(), config::key(), config::level()]));
        $before = get_config('local_lesbar', 'scannedwith');
        if ($before !== $settings) {
            if ($before) {
                self::rescan();
            }
            set_config('scannedwith', $settings, 'local_lesbar');
            unset_config('retryat', 'local_lesbar');
        }
    }

    /**
     * Has every course scanned as if for the first time. Their badges stay meanwhile.
     */
    public static function rescan(): void {
        global $DB;
        $DB->execute('UPDATE {local_lesbar_course} SET timescanned = 0, piecemeal = 0, failures = 0, retryat = 0');
    }

    /**
     * The courses that have been scanned and have work waiting, or have been deleted or are no longer followed.
     *
     * @return int[]
     */
    public static function with_work(): array {
        global $DB;
        [$followed, $params] = config::followed_sql('s.courseid');
        $sql = "SELECT s.courseid
                  FROM {local_lesbar_course} s
             LEFT JOIN {course} c ON c.id = s.courseid
                 WHERE s.retryat <= :now
                       AND (c.id IS NULL
                            OR s.parcelkey IS NOT NULL
                            OR (s.timescanned > 0 AND (s.stale = 1 OR NOT $followed))
                            OR EXISTS (SELECT 1 FROM {local_lesbar_change} ch WHERE ch.courseid = s.courseid))
              ORDER BY s.failures, s.timescanned";
        return $DB->get_fieldset_sql($sql, ['now' => courier::now()] + $params);
    }

    /**
     * The followed courses that wait for their first scan. The newest come first, since they are the ones in use.
     *
     * @return int[]
     */
    public static function unscanned(): array {
        global $DB;
        [$followed, $params] = config::followed_sql('c.id');
        $sql = "SELECT c.id
                  FROM {course} c
             LEFT JOIN {local_lesbar_course} s ON s.courseid = c.id
                 WHERE $followed AND (s.id IS NULL OR (s.timescanned = 0 AND s.retryat <= :now))
              ORDER BY c.id DESC";
        return $DB->get_fieldset_sql($sql, ['now' => courier::now()] + $params);
    }

    /**
     * Figures for the status page.
     *
     * @return \stdClass The numbers of courses that are `followed` and `scanned`, and of changes `waiting`.
     */
    public static function progress(): \stdClass {
        global $DB;
        [$followed, $params] = config::followed_sql('courseid');
        $isscanned = "$followed AND timescanned > 0 AND (parcelcmid IS NULL OR parcelcmid > 0)";
        $waiting = 'SELECT COUNT(1)
                      FROM (SELECT courseid, cmid FROM {local_lesbar_change}
                             UNION
                            SELECT courseid, parcelcmid FROM {local_lesbar_course} WHERE parcelkey IS NOT NULL) waiting';
        return (object) [
            'followed' => $DB->count_records_select('course', ...config::followed_sql('id')),
            'scanned' => $DB->count_records_select('local_lesbar_course', $isscanned, $params),
            'waiting' => $DB->count_records_sql($waiting),
        ];
    }

    /**
     * The courses whose last attempt failed.
     *
     * @return \stdClass[] Each with `courseid`, `fullname`, `error` and `retryat`.
     */
    public static function failing(): array {
        global $DB;
        // One failure without an error is a run that is still going on.
        $sql = "SELECT s.courseid, c.fullname, s.error, s.retryat
                  FROM {local_lesbar_course} s
                  JOIN {course} c ON c.id = s.courseid
                 WHERE s.error IS NOT NULL OR s.failures > 1
              ORDER BY s.courseid";
        return $DB->get_records_sql($sql, limitnum: 100);
    }
}
