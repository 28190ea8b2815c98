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

use core\hook\navigation\secondary_extend;
use core\hook\output\before_footer_html_generation;

/**
 * What the plugin adds to Moodle's pages.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class hook_callbacks {
    /**
     * Hands a course's or an activity's page its badges.
     *
     * @param before_footer_html_generation $hook
     */
    public static function add_badges(before_footer_html_generation $hook): void {
        global $DB, $PAGE;
        $haswork = preg_match('/^(course-view-|mod-\w+-view$)/', $PAGE->pagetype) && !during_initial_install();
        if (!$haswork || !workbench::is_offered($PAGE->course)) {
            return;
        }
        $course = $PAGE->course;
        // A target level may have been changed in the workbench since.
        $DB->set_field('local_lesbar_course', 'stale', 1, ['courseid' => $course->id, 'stale' => 0]);
        $data = [
            'courseid' => (int) $course->id,
            'cmid' => $PAGE->cm?->id,
            'url' => workbench::entrance($course->id)->out(false),
            'badges' => badges::of($course),
        ];
        $hook->add_html(\html_writer::div('', '', ['id' => 'local-lesbar', 'hidden' => '', 'data-course' => json_encode($data)]));
        $PAGE->requires->js('/local/lesbar/badges.js');
    }

    /**
     * Moves "Readability" forward, since Moodle folds all but a course's first five tabs into "More".
     *
     * @param secondary_extend $hook
     */
    public static function promote_link(secondary_extend $hook): void {
        $tabs = $hook->get_secondaryview();
        $link = $tabs->get('local_lesbar');
        $before = $tabs->get_children_key_list()[4] ?? 'local_lesbar';
        if ($link && $before !== 'local_lesbar' && array_search('local_lesbar', $tabs->get_children_key_list(), true) > 4) {
            $tabs->children->remove($link->key, $link->type);
            $tabs->add_node($link, $before);
        }
    }
}
