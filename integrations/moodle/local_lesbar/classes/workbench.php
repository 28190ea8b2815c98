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
 * Who may open Lesbar's workbench, and with what rights.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class workbench {
    /**
     * Whether the user gets badges and "Readability" in a course.
     *
     * @param \stdClass $course
     * @return bool
     */
    public static function is_offered(\stdClass $course): bool {
        return config::is_complete()
            && has_capability('local/lesbar:view', \context_course::instance($course->id))
            && config::follows($course->id);
    }

    /**
     * The page in Moodle that leads to the workbench. It holds no secret, so it can be bookmarked.
     *
     * @param int $courseid
     * @return \moodle_url
     */
    public static function entrance(int $courseid): \moodle_url {
        return new \moodle_url('/local/lesbar/open.php', ['id' => $courseid]);
    }

    /**
     * A link that signs the user in for one course, or read-only for all.
     *
     * @param \stdClass|null $course
     * @return string
     */
    public static function sign_in(?\stdClass $course): string {
        $client = \core\di::get(client::class);
        if ($course === null) {
            require_capability('local/lesbar:viewsite', \context_system::instance());
            return $client->link(null, true);
        }
        $context = \context_course::instance($course->id);
        require_capability('local/lesbar:view', $context);
        if (!config::follows($course->id)) {
            throw new \moodle_exception('notfollowed', 'local_lesbar', course_get_url($course));
        }
        return $client->link($course->id, !has_capability('local/lesbar:edit', $context));
    }
}
