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

use local_lesbar\config;
use local_lesbar\courier;
use local_lesbar\courses;
use local_lesbar\outage;

/**
 * Sends what an outage left behind, and makes the first scans.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class catch_up extends \core\task\scheduled_task {
    /** @var int Seconds after which no first scan begins, and Lesbar is no longer waited for. */
    private const PATIENCE = 50;

    #[\Override]
    public function get_name(): string {
        return get_string('task_catch_up', 'local_lesbar');
    }

    #[\Override]
    public function execute(): void {
        if (!config::is_complete()) {
            // Saves go unnoted now, so all is scanned again when the settings return.
            set_config('scannedwith', get_config('local_lesbar', 'scannedwith') ? 'nothing' : null, 'local_lesbar');
            return;
        }
        try {
            courses::follow_settings();
        } catch (outage $outage) {
            mtrace($outage->getMessage());
            return;
        }
        $deadline = courier::now() + self::PATIENCE;
        foreach (courses::with_work() as $courseid) {
            if (!courier::run($courseid, $deadline)) {
                return;
            }
        }
        // Each scan is waited for, so that Lesbar's queue stays short and a teacher's save never stands behind the whole site.
        foreach (courses::unscanned() as $courseid) {
            if (courier::now() >= $deadline || !courier::run($courseid, $deadline)) {
                return;
            }
        }
    }
}
