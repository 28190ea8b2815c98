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

namespace local_lesbar\task;

use local_lesbar\changes;
use local_lesbar\config;
use local_lesbar\layout;

/**
 * Finds the courses that have changed in ways for which Moodle has no event, and has them scanned.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class check_layouts extends \core\task\scheduled_task {
    #[\Override]
    public function get_name(): string {
        return get_string('task_check_layouts', 'local_lesbar');
    }

    #[\Override]
    public function execute(): void {
        global $DB;
        if (!config::is_complete()) {
            return;
        }
        [$followed, $params] = config::followed_sql('courseid');
        $sql = "SELECT courseid, layout FROM {local_lesbar_course} WHERE timescanned > 0 AND $followed";
        foreach ($DB->get_records_sql_menu($sql, $params) as $courseid => $layout) {
            if (layout::fingerprint($courseid) !== $layout) {
                changes::add($courseid, changes::WHOLE_COURSE);
            }
        }
    }
}
