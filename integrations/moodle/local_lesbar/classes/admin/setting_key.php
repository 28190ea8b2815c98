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

namespace local_lesbar\admin;

/**
 * The API key. It is stored encrypted, and the form never shows it again.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class setting_key extends \admin_setting_encryptedpassword {
    /**
     * Names the setting.
     */
    public function __construct() {
        parent::__construct('local_lesbar/apikey', get_string('apikey', 'local_lesbar'), get_string('apikey_desc', 'local_lesbar'));
    }

    #[\Override]
    public function write_setting($data) {
        return preg_match('/\W/', trim($data)) ? get_string('apikey_invalid', 'local_lesbar') : parent::write_setting($data);
    }
}
