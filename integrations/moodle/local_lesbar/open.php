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

/**
 * Signs the user in to Lesbar's workbench, for the course `id` or for the whole site.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

require(__DIR__ . '/../../config.php');
require_once($CFG->dirroot . '/course/lib.php');

$id = optional_param('id', 0, PARAM_INT);
$course = $id ? get_course($id) : null;
$PAGE->set_url('/local/lesbar/open.php', $course ? ['id' => $id] : []);
require_login($course, false);
$PAGE->set_context($course ? context_course::instance($id) : context_system::instance());

// The user's other pages would wait for the session while Lesbar answers.
\core\session\manager::write_close();
try {
    $link = \local_lesbar\workbench::sign_in($course);
    // Moodle's redirect() would print the link into a page whenever debugging is on.
    header('Cache-Control: no-store');
    header("Location: $link", true, 303);
    exit;
} catch (\local_lesbar\outage | \local_lesbar\refusal $failure) {
    $PAGE->set_pagelayout('incourse');
    $PAGE->set_title(get_string('readability', 'local_lesbar'));
    $PAGE->set_heading(($course ?? $SITE)->fullname);
    $PAGE->set_secondary_active_tab('local_lesbar');
    echo $OUTPUT->header();
    echo $OUTPUT->heading(get_string('readability', 'local_lesbar'));
    echo $OUTPUT->notification(get_string('cannotopen', 'local_lesbar'), 'warning', false);
    if (has_capability('moodle/site:config', context_system::instance())) {
        echo html_writer::tag('p', s($failure->getMessage()));
    }
    echo $OUTPUT->single_button($PAGE->url, get_string('tryagain', 'local_lesbar'), 'get');
    echo $OUTPUT->footer();
}
