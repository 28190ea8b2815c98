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
 * Lesbar's address.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class setting_url extends \admin_setting_configtext {
    /**
     * Names the setting.
     */
    public function __construct() {
        $name = new \lang_string('url', 'local_lesbar');
        parent::__construct('local_lesbar/url', $name, new \lang_string('url_desc', 'local_lesbar'), '', PARAM_RAW, 50);
    }

    #[\Override]
    public function write_setting($data) {
        return parent::write_setting(rtrim(trim($data), '/'));
    }

    #[\Override]
    public function validate($data) {
        $isvalid = $data === '' || (preg_match('~^https?://[^@?#]+$~', $data) && parse_url($data, PHP_URL_HOST));
        return $isvalid && !preg_match('/[^!-~]/', $data) ? true : get_string('url_invalid', 'local_lesbar');
    }
}
