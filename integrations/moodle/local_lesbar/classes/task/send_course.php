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

use local_lesbar\courier;

/**
 * Sends a course's changes soon after a save. The changes are stored apart, so catch_up sends what this one does not.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class send_course extends \core\task\adhoc_task {
    /** @var int Seconds to wait for Lesbar's verdict. */
    private const PATIENCE = 30;

    /**
     * Queues the task unless it waits already.
     *
     * @param int $courseid
     */
    public static function queue(int $courseid): void {
        $task = new self();
        $task->set_custom_data(['courseid' => $courseid]);
        \core\task\manager::queue_adhoc_task($task, true);
    }

    #[\Override]
    public function get_name(): string {
        return get_string('task_send_course', 'local_lesbar');
    }

    #[\Override]
    public function execute(): void {
        courier::run($this->get_custom_data()->courseid, courier::now() + self::PATIENCE);
    }
}
