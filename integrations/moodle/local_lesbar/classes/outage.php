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
 * Lesbar cannot be used at present, for any course. The message names the cause and the remedy.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class outage extends \moodle_exception {
    /**
     * Words the cause.
     *
     * @param string $cause The end of a string's name, after "outage_".
     * @param string $detail What that string quotes.
     * @param int $retryafter Seconds for which Lesbar asks to be left alone.
     */
    public function __construct(
        /** @var string The end of a string's name, after "outage_". */
        public readonly string $cause,
        string $detail = '',
        /** @var int Seconds for which Lesbar asks to be left alone. */
        public readonly int $retryafter = 0,
    ) {
        parent::__construct("outage_$cause", 'local_lesbar', '', $detail);
    }
}
