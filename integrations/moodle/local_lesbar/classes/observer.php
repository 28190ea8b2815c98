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

use core\event;

/**
 * Notes what teachers change. It writes to Moodle's database and never calls Lesbar.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class observer {
    /** @var string[] Events after which any text of the course may differ. */
    private const COURSE_WIDE = [
        event\course_created::class,
        event\course_restored::class,
        event\course_updated::class,
        event\course_content_deleted::class,
        event\course_section_updated::class,
        event\course_section_deleted::class,
        \tool_recyclebin\event\course_bin_item_restored::class,
    ];

    /**
     * Sees every event of the site, and passes over nearly all without a query.
     *
     * @param event\base $event
     */
    public static function observe(event\base $event): void {
        if ($event->crud === 'r' || during_initial_install()) {
            return;
        }
        if ($event instanceof event\course_deleted) {
            self::course_deleted($event->courseid);
        } else if ($event instanceof event\question_created || $event instanceof event\question_updated) {
            self::question_saved($event);
        } else if (in_array($event::class, self::COURSE_WIDE)) {
            self::note($event->courseid, changes::WHOLE_COURSE);
        } else if (self::edits_activity($event)) {
            // A subsection's name and visibility are those of all that it holds.
            $issection = $event->target === 'course_module' && ($event->other['modulename'] ?? '') === 'subsection';
            self::note($event->courseid, $issection ? changes::WHOLE_COURSE : $event->contextinstanceid);
        }
    }

    /**
     * Whether a teacher changed an activity itself, and not a learner's grade or attempt in it.
     *
     * @param event\base $event
     * @return bool
     */
    private static function edits_activity(event\base $event): bool {
        return $event->edulevel == event\base::LEVEL_TEACHING
            && $event->contextlevel == CONTEXT_MODULE
            && !$event->relateduserid
            && !isset($event->other['attemptid']);
    }

    /**
     * Notes the activities that ask a question. Those that draw it at random are left to the next scan.
     *
     * @param event\base $event
     */
    private static function question_saved(event\base $event): void {
        global $DB;
        if (!config::is_complete()) {
            return;
        }
        $sql = "SELECT DISTINCT cm.id, cm.course
                  FROM {question_versions} v
                  JOIN {question_references} r ON r.questionbankentryid = v.questionbankentryid
                  JOIN {context} ctx ON ctx.id = r.usingcontextid AND ctx.contextlevel = ?
                  JOIN {course_modules} cm ON cm.id = ctx.instanceid
                 WHERE v.questionid = ?";
        foreach ($DB->get_records_sql_menu($sql, [CONTEXT_MODULE, $event->objectid]) as $cmid => $courseid) {
            self::note($courseid, $cmid);
        }
    }

    /**
     * Has a deleted course erased if it was ever followed.
     *
     * @param int $courseid
     */
    private static function course_deleted(int $courseid): void {
        global $DB;
        if ($DB->record_exists('local_lesbar_course', ['courseid' => $courseid])) {
            task\send_course::queue($courseid);
        } else {
            $DB->delete_records('local_lesbar_change', ['courseid' => $courseid]);
        }
    }

    /**
     * Notes a change in a followed course.
     *
     * @param int $courseid
     * @param int $cmid
     */
    private static function note(int $courseid, int $cmid): void {
        if (config::is_complete() && config::follows($courseid)) {
            changes::add($courseid, $cmid);
            task\send_course::queue($courseid);
        }
    }
}
