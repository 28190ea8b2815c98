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
 * Tests the connection, and shows how far the courses have got.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use local_lesbar\courses;

require(__DIR__ . '/../../config.php');
require_once($CFG->libdir . '/adminlib.php');

admin_externalpage_setup('local_lesbar_status');

if (optional_param('rescan', false, PARAM_BOOL)) {
    require_sesskey();
    courses::rescan();
    redirect($PAGE->url, get_string('rescanning', 'local_lesbar'), messagetype: 'success');
}

try {
    $tenant = \core\di::get(\local_lesbar\client::class)->check();
    $connection = $OUTPUT->notification(get_string('connected', 'local_lesbar', s($tenant)), 'success', false);
} catch (\local_lesbar\outage | \local_lesbar\refusal $failure) {
    $connection = $OUTPUT->notification(s($failure->getMessage()), 'error', false);
}

echo $OUTPUT->header();
echo $OUTPUT->heading(get_string('status', 'local_lesbar'));
echo $connection;
if (\core\task\manager::get_scheduled_task(\local_lesbar\task\catch_up::class)->get_last_run_time() < time() - 10 * MINSECS) {
    echo $OUTPUT->notification(get_string('nocron', 'local_lesbar'), 'warning', false);
}
echo html_writer::tag('p', get_string('progress', 'local_lesbar', courses::progress()));

$table = new html_table();
$table->caption = get_string('failing', 'local_lesbar');
$table->head = [get_string('course'), get_string('error'), get_string('nextattempt', 'local_lesbar')];
foreach (courses::failing() as $failing) {
    $table->data[] = [
        html_writer::link(new moodle_url('/course/view.php', ['id' => $failing->courseid]), format_string($failing->fullname)),
        s($failing->error ?? get_string('crashed', 'local_lesbar')),
        userdate(max($failing->retryat, time()), get_string('strftimedatetimeshort', 'langconfig')),
    ];
}
if ($table->data) {
    echo html_writer::table($table);
}

echo $OUTPUT->single_button($PAGE->url, get_string('testagain', 'local_lesbar'), 'get');
echo $OUTPUT->single_button(new moodle_url('/admin/settings.php', ['section' => 'local_lesbar']), get_string('settings'), 'get');
echo $OUTPUT->single_button(new moodle_url($PAGE->url, ['rescan' => 1]), get_string('rescan', 'local_lesbar'));
echo $OUTPUT->footer();
