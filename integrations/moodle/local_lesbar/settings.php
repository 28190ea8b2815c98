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
 * The administrator's pages.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

$ADMIN->add('reports', new admin_externalpage(
    'local_lesbar_site',
    new lang_string('sitereport', 'local_lesbar'),
    new moodle_url('/local/lesbar/open.php'),
    'local/lesbar:viewsite',
));

if ($hassiteconfig) {
    $statusurl = new moodle_url('/local/lesbar/status.php');
    $settings = new admin_settingpage('local_lesbar', new lang_string('pluginname', 'local_lesbar'));
    $ADMIN->add('localplugins', $settings);
    $ADMIN->add('localplugins', new admin_externalpage(
        'local_lesbar_status',
        new lang_string('status', 'local_lesbar'),
        $statusurl,
    ));

    $settings->add(new admin_setting_heading(
        'local_lesbar/intro',
        '',
        new lang_string('settingsintro', 'local_lesbar', $statusurl->out()),
    ));
    $settings->add(new \local_lesbar\admin\setting_url());
    $settings->add(new \local_lesbar\admin\setting_key());
    $settings->add(new admin_setting_configcheckbox(
        'local_lesbar/allowprivate',
        new lang_string('allowprivate', 'local_lesbar'),
        new lang_string('allowprivate_desc', 'local_lesbar'),
        0,
    ));
    $settings->add(new admin_setting_configselect(
        'local_lesbar/level',
        new lang_string('level', 'local_lesbar'),
        new lang_string('level_desc', 'local_lesbar'),
        'B1',
        ['' => new lang_string('none')] + array_combine(\local_lesbar\levels::ORDER, \local_lesbar\levels::ORDER),
    ));
    $settings->add(new admin_setting_configmultiselect(
        'local_lesbar/categories',
        new lang_string('categories', 'local_lesbar'),
        new lang_string('categories_desc', 'local_lesbar'),
        [],
        fn() => core_course_category::make_categories_list(),
    ));
}
