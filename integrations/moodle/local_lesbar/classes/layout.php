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
 * What a course holds, read from the database, since cron's cached copy may be minutes old.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class layout {
    /**
     * The activities that can be backed up and are not being deleted.
     *
     * @param int $courseid
     * @return int[] Their ids.
     */
    public static function activities(int $courseid): array {
        global $DB;
        $sql = "SELECT cm.id, m.name
                  FROM {course_modules} cm
                  JOIN {modules} m ON m.id = cm.module
                 WHERE cm.course = ? AND cm.deletioninprogress = 0
              ORDER BY cm.id";
        $modules = $DB->get_records_sql_menu($sql, [$courseid]);
        return array_keys(array_filter($modules, fn($name) => plugin_supports('mod', $name, FEATURE_BACKUP_MOODLE2)));
    }

    /**
     * The section that holds an activity, or holds its subsection.
     *
     * @param int $cmid
     * @return int The section's id.
     */
    public static function section_of(int $cmid): int {
        global $DB;
        $sql = "SELECT COALESCE(holder.section, cm.section)
                  FROM {course_modules} cm
                  JOIN {course_sections} s ON s.id = cm.section
             LEFT JOIN {modules} m ON m.name = 'subsection' AND s.component = 'mod_subsection'
             LEFT JOIN {course_modules} holder ON holder.module = m.id AND holder.instance = s.itemid
                 WHERE cm.id = ?";
        return $DB->get_field_sql($sql, [$cmid], MUST_EXIST);
    }

    /**
     * Sums up what Moodle changes without an event: moves, single restores, text blocks and rubrics.
     *
     * @param int $courseid
     * @return string
     */
    public static function fingerprint(int $courseid): string {
        global $DB;
        $blocks = "SELECT b.id, b.timemodified
                     FROM {block_instances} b
                     JOIN {context} ctx ON ctx.id = b.parentcontextid
                    WHERE b.blockname = 'html' AND ctx.contextlevel = ? AND ctx.instanceid = ?
                 ORDER BY b.id";
        $rubrics = "SELECT d.id, d.timemodified
                      FROM {course_modules} cm
                      JOIN {context} ctx ON ctx.instanceid = cm.id AND ctx.contextlevel = ?
                      JOIN {grading_areas} a ON a.contextid = ctx.id
                      JOIN {grading_definitions} d ON d.areaid = a.id
                     WHERE cm.course = ?
                  ORDER BY d.id";
        return sha1(json_encode([
            $DB->get_records('course_sections', ['course' => $courseid], 'section', 'id, sequence, visible'),
            $DB->get_records_sql_menu($blocks, [CONTEXT_COURSE, $courseid]),
            $DB->get_records_sql_menu($rubrics, [CONTEXT_MODULE, $courseid]),
        ]));
    }
}
