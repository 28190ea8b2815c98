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

use core\hook\output\before_footer_html_generation;
use local_lesbar\external\get_badges;

defined('MOODLE_INTERNAL') || die();

require_once(__DIR__ . '/fixtures/connected_testcase.php');

/**
 * What each role sees and may do.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 * @covers     \local_lesbar\badges
 * @covers     \local_lesbar\levels
 * @covers     \local_lesbar\workbench
 * @covers     \local_lesbar\hook_callbacks
 * @covers     \local_lesbar\external\get_badges
 */
final class badges_test extends connected_testcase {
    /**
     * An activity's texts as level, fit and other fields, and its badge.
     *
     * @return array
     */
    public static function texts_provider(): array {
        $hidden = ['visible' => false];
        return [
            'the hardest counts' => [[['A1', true], ['C1', false], ['B1', true]], 'C1 · too hard'],
            'a hidden chapter does not' => [[['A1', true], ['C1', false, $hidden]], 'A1'],
            'a hidden activity has a level' => [[['C1', false, $hidden]], 'C1 · too hard'],
            'too short for a level, and easy' => [[[null, true]], 'fits'],
            'too short for a level, and hard' => [[[null, false]], 'too hard'],
            'no target' => [[['B2', null, ['target_level' => null]]], 'B2'],
            'a scanned PDF' => [[['A2', true], [null, null, ['state' => 'failed']]], 'A2 · not all read'],
            'no German' => [[[null, null]], ''],
        ];
    }

    /**
     * A badge sums up an activity's texts.
     *
     * @dataProvider texts_provider
     * @param array $texts
     * @param string $badge
     */
    public function test_a_badge_sums_up_the_activitys_texts(array $texts, string $badge): void {
        $this->lesbar->documents = array_map(fn($text) => fake_lesbar::document($this->page->cmid, ...$text), $texts);
        $this->lesbar->documents[] = fake_lesbar::document(0, 'C1', false, ['activity' => null]);
        $this->scan();
        $this->assertSame($badge, $this->badge());
    }

    public function test_a_teachers_course_page_has_badges_calls_nobody_and_brings_a_new_target_next(): void {
        $this->scan();
        $this->log_in_as('teacher');
        $this->assertStringContainsString('Fits the target level B1.', $this->footer());
        $this->assertSame([], $this->lesbar->requests);
        $this->lesbar->documents = [fake_lesbar::document($this->page->cmid, 'A2', false, ['target_level' => 'A1'])];
        $this->cron();
        $badges = get_badges::clean_returnvalue(get_badges::execute_returns(), get_badges::execute($this->course->id));
        $this->assertSame('Reading level A2. Too hard for the target level A1.', $badges[0]['description']);
    }

    public function test_a_student_gets_nothing(): void {
        $this->scan();
        $this->log_in_as('student');
        $this->assertSame('', $this->footer());
        $this->expectException(\required_capability_exception::class);
        get_badges::execute($this->course->id);
    }

    /**
     * Roles, whether they ask for the whole site, and whether their sign-in is read-only, or null for none.
     *
     * @return array
     */
    public static function role_provider(): array {
        return [
            ['editingteacher', false, false],
            ['teacher', false, true],
            ['student', false, null],
            ['editingteacher', true, null],
        ];
    }

    /**
     * Who may not edit gets a read-only sign-in.
     *
     * @dataProvider role_provider
     * @param string $role
     * @param bool $issite
     * @param bool|null $readonly
     */
    public function test_who_may_not_edit_gets_a_read_only_sign_in(string $role, bool $issite, ?bool $readonly): void {
        $this->log_in_as($role);
        if ($readonly === null) {
            $this->expectException(\required_capability_exception::class);
        }
        $this->assertSame('https://lesbar.invalid/#session=lsw_1', workbench::sign_in($issite ? null : $this->course));
        $asked = ['read_only' => $readonly, 'course_id' => client::course_id($this->course->id)];
        $this->assertSame($asked, json_decode($this->lesbar->requests[0]->body, true));
    }

    public function test_the_sign_in_for_all_courses_is_read_only_even_for_an_administrator(): void {
        workbench::sign_in(null);
        $this->assertSame(['read_only' => true], json_decode($this->lesbar->requests[0]->body, true));
    }

    /**
     * What the plugin adds to the course's page.
     *
     * @return string
     */
    private function footer(): string {
        global $PAGE;
        $PAGE = new \moodle_page();
        $PAGE->set_course($this->course);
        $PAGE->set_pagetype('course-view-topics');
        $hook = new before_footer_html_generation($PAGE->get_renderer('core'));
        hook_callbacks::add_badges($hook);
        return $hook->get_output();
    }
}
