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
 * Lesbar has turned down one request or one backup.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class refusal extends \moodle_exception {
    /**
     * Quotes Lesbar.
     *
     * @param string $problem Lesbar's code, such as "not_found".
     * @param string $detail Its explanation.
     */
    public function __construct(
        /** @var string Lesbar's code, such as "not_found". */
        public readonly string $problem,
        string $detail = '',
    ) {
        parent::__construct('refusal', 'local_lesbar', '', trim("$detail ($problem)"));
    }
}
