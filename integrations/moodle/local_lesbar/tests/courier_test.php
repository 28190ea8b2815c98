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

use GuzzleHttp\Psr7\Response;

defined('MOODLE_INTERNAL') || die();

require_once(__DIR__ . '/fixtures/connected_testcase.php');

/**
 * What happens in Moodle reaches Lesbar, whatever goes wrong on the way.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 * @covers     \local_lesbar\courier
 * @covers     \local_lesbar\courses
 * @covers     \local_lesbar\observer
 */
final class courier_test extends connected_testcase {
    public function test_an_existing_course_is_scanned_once_under_the_id_in_its_backup(): void {
        $this->assertSame('being checked', $this->badge());
        $this->cron();
        $this->cron();
        $this->assertCount(1, $backups = $this->lesbar->backups());
        $index = simplexml_load_string($backups[0]['moodle_backup.xml'])->information;
        $id = 'moodle-' . substr($index->original_site_identifier_hash, 0, 8) . "-$index->original_course_id";
        $this->assertMatchesRegularExpression("/\"course_id\".*?\r\n\r\n$id\r\n/s", $this->lesbar->sent('POST batches')[0]->body);
        $this->assertMatchesRegularExpression("/\"target_level\".*?\r\n\r\nB1\r\n/s", $this->lesbar->sent('POST batches')[0]->body);
        $this->assertSame('A2', $this->badge());
        $this->assertEquals((object) ['followed' => 1, 'scanned' => 1, 'waiting' => 0], courses::progress());
    }

    public function test_saves_call_nobody_and_collapse_into_one_backup_of_that_activity(): void {
        $other = $this->add('page');
        $this->scan();
        array_map($this->edit(...), ['Eins.', 'Zwei.', 'Drei.']);
        $this->assertSame([], $this->lesbar->requests);
        $this->assertCount(1, \core\task\manager::get_adhoc_tasks(task\send_course::class));
        $this->assertSame('being checked', $this->badge());
        $this->lesbar->documents = [fake_lesbar::document($this->page->cmid, 'C1', false)];
        $this->cron();
        $this->assertCount(1, $backups = $this->lesbar->backups());
        $this->assertStringContainsString('Drei.', $backups[0]["activities/page_{$this->page->cmid}/page.xml"]);
        $this->assertArrayNotHasKey("activities/page_$other->cmid/page.xml", $backups[0]);
        $this->assertSame('C1 · too hard', $this->badge());
    }

    public function test_a_new_activity_goes_with_its_section_even_from_a_subsection(): void {
        \core\plugininfo\mod::enable_plugin('subsection', 1);
        $subsection = $this->add('subsection', ['section' => 1]);
        $this->scan();
        $inner = get_fast_modinfo($this->course)->get_cm($subsection->cmid)->get_delegated_section_info();
        $new = $this->add('page', ['section' => $inner->section]);
        $this->cron();
        $this->assertCount(1, $backups = $this->lesbar->backups());
        $this->assertCount(2, preg_grep('~/section\.xml$~', array_keys($backups[0])));
        $this->assertArrayHasKey("activities/page_$new->cmid/page.xml", $backups[0]);
        $this->assertArrayNotHasKey("activities/page_{$this->page->cmid}/page.xml", $backups[0]);
    }

    public function test_a_long_outage_ends_in_the_same_request_and_then_the_saves_since(): void {
        $this->scan();
        $this->edit('Eins.');
        $this->lesbar->isdown = true;
        $this->cron();
        $this->edit('Zwei.');
        for ($day = 0; $day < 15; $day++) {
            $this->clock->bump(DAYSECS);
            $this->cron();
        }
        $this->assertSame('being checked', $this->badge());
        $this->lesbar->isdown = false;
        $this->cron();
        $keys = array_map(fn($sent) => $sent->request->getHeaderLine('Idempotency-Key'), $this->lesbar->sent('POST batches'));
        $backups = $this->lesbar->backups();
        $this->assertNotContains(array_pop($keys), $keys);
        $this->assertCount(1, array_unique($keys));
        $this->assertStringContainsString('Zwei.', implode(array_pop($backups)));
        $this->assertSame($backups[0], end($backups));
        $this->assertSame('A2', $this->badge());
        $this->assertTrue(get_file_storage()->is_area_empty(SYSCONTEXTID, 'local_lesbar', 'parcel'));
    }

    public function test_a_429_is_repeated_with_its_key_and_not_before_its_time(): void {
        $this->lesbar->next['POST batches'] = [fake_lesbar::answer(429, ['code' => 'backlog_full'], ['Retry-After' => '300'])];
        $this->cron();
        $this->clock->bump(299);
        $this->cron();
        $this->assertCount(1, $this->lesbar->requests);
        $this->clock->bump(1);
        $this->cron();
        [$first, $second] = $this->lesbar->sent('POST batches');
        $this->assertSame($first->request->getHeader('Idempotency-Key'), $second->request->getHeader('Idempotency-Key'));
        $this->assertSame('A2', $this->badge());
    }

    public function test_an_outage_makes_one_backup_and_not_one_for_each_course(): void {
        global $DB;
        set_config('url', '', 'local_lesbar');
        $this->getDataGenerator()->create_course();
        set_config('url', 'https://lesbar.invalid', 'local_lesbar');
        $this->lesbar->isdown = true;
        $this->cron();
        $this->cron();
        $this->assertSame(1, $DB->count_records_select('local_lesbar_course', 'parcelkey IS NOT NULL'));
    }

    public function test_an_upload_that_a_proxy_cuts_off_holds_up_no_other_course_and_keeps_its_key(): void {
        $this->getDataGenerator()->create_course();
        $this->lesbar->next['POST batches'] = [new Response(504)];
        $this->cron();
        $this->assertSame('A2', $this->badge());
        $this->clock->bump(MINSECS);
        $this->cron();
        $keys = array_map(fn($sent) => $sent->request->getHeaderLine('Idempotency-Key'), $this->lesbar->sent('POST batches'));
        $this->assertCount(2, array_keys($keys, $keys[0]));
    }

    public function test_a_batch_that_is_still_running_is_asked_after_and_not_sent_again(): void {
        $this->lesbar->next['GET batch'] = [fake_lesbar::answer(200, ['state' => 'running'])];
        courier::run($this->course->id, 0);
        $this->assertSame('being checked', $this->badge());
        $this->cron();
        $this->assertCount(1, $this->lesbar->backups());
        $this->assertSame('A2', $this->badge());
    }

    public function test_a_batch_that_fails_is_shown_and_sent_anew_after_a_pause(): void {
        $failed = ['state' => 'failed', 'error' => ['code' => 'worker_lost', 'message' => 'A worker died.']];
        $this->lesbar->next['GET batch'] = [fake_lesbar::answer(200, $failed)];
        $this->cron();
        $this->cron();
        $this->assertCount(1, $this->lesbar->backups());
        $this->assertStringContainsString('A worker died.', current(courses::failing())->error);
        $this->clock->bump(MINSECS);
        $this->cron();
        $this->assertSame('A2', $this->badge());
        $this->assertSame([], courses::failing());
    }

    public function test_an_activity_whose_backup_fails_holds_up_no_other(): void {
        global $DB;
        $broken = $this->add('label');
        $this->lesbar->documents[] = fake_lesbar::document($broken->cmid, 'A2', true);
        $this->scan();
        $DB->delete_records('label', ['id' => $broken->id]);
        changes::add($this->course->id, $broken->cmid);
        $this->edit('Eins.');
        $this->cron();
        $this->assertStringContainsString('Eins.', implode($this->lesbar->backups()[0]));
        $this->assertSame([(int) $broken->cmid], array_values(changes::of($this->course->id)));
        $this->assertCount(1, courses::failing());
    }

    public function test_many_changed_activities_go_as_one_backup_and_are_shown_as_waiting(): void {
        $this->scan();
        $this->edit('Eins.');
        array_map(fn() => $this->add('label'), range(1, 10));
        $this->lesbar->isdown = true;
        $this->cron();
        $this->assertSame('being checked', $this->badge());
        $this->lesbar->isdown = false;
        $this->lesbar->requests = [];
        $this->cron();
        $this->assertCount(1, $backups = $this->lesbar->backups());
        $this->assertArrayHasKey('course/course.xml', $backups[0]);
        $this->assertSame('A2', $this->badge());
    }

    public function test_a_course_that_is_too_large_goes_activity_by_activity(): void {
        $huge = $this->add('label');
        $this->lesbar->next['POST batches'] = [new Response(413, [], '<html>'), null, new Response(413)];
        $this->cron();
        $this->assertCount(3, $this->lesbar->backups());
        $this->assertSame(['A2', 'too large'], [$this->badge(), $this->badge($huge->cmid)]);
    }

    public function test_an_activity_with_nothing_left_to_read_leaves_lesbar(): void {
        $this->scan();
        $this->edit('');
        $this->lesbar->next['GET batch'] = [fake_lesbar::answer(200, ['state' => 'failed', 'error' => ['code' => 'no_documents']])];
        $this->cron();
        $this->assertCount(1, $this->lesbar->sent('POST remove-activity'));
        $this->assertSame('', $this->badge());
    }

    public function test_a_deleted_activity_is_removed_even_after_an_outage(): void {
        $this->scan();
        course_delete_module($this->page->cmid);
        $this->lesbar->next['POST remove-activity'] = [CURLE_COULDNT_CONNECT, CURLE_OPERATION_TIMEDOUT];
        $this->cron();
        $this->cron();
        $this->assertCount(3, $removals = $this->lesbar->sent('POST remove-activity'));
        $this->assertSame(['activity' => (string) $this->page->cmid], json_decode($removals[2]->body, true));
        $this->assertSame([], levels::of($this->course->id));
    }

    public function test_a_deleted_course_is_erased_even_after_an_outage(): void {
        global $DB;
        $this->scan();
        $this->edit('Eins.');
        $this->lesbar->isdown = true;
        $this->cron();
        delete_course($this->course, false);
        $this->cron();
        $this->lesbar->isdown = false;
        $this->lesbar->requests = [];
        $this->cron();
        $this->assertSame(['DELETE course'], array_column($this->lesbar->requests, 'route'));
        foreach (['change', 'course', 'level'] as $table) {
            $this->assertSame(0, $DB->count_records("local_lesbar_$table"));
        }
        $this->assertTrue(get_file_storage()->is_area_empty(SYSCONTEXTID, 'local_lesbar', 'parcel'));
    }

    public function test_only_the_chosen_categories_and_those_below_are_followed(): void {
        $parent = $this->getDataGenerator()->create_category();
        $child = $this->getDataGenerator()->create_category(['parent' => $parent->id]);
        set_config('categories', $parent->id, 'local_lesbar');
        $this->edit('Eins.');
        $this->cron();
        $this->assertSame([], $this->lesbar->requests);
        move_courses([$this->course->id], $child->id);
        $this->cron();
        $this->assertSame('A2', $this->badge());
        $this->lesbar->requests = [];
        move_courses([$this->course->id], $this->course->category);
        $this->cron();
        $this->assertSame([[], []], [$this->lesbar->requests, levels::of($this->course->id)]);
    }

    public function test_a_chapter_and_a_question_count_as_saves_and_a_grade_does_not(): void {
        global $CFG, $DB;
        require_once($CFG->dirroot . '/mod/quiz/locallib.php');
        [$book, $quiz, $assign] = array_map($this->add(...), ['book', 'quiz', 'assign']);
        $questions = $this->getDataGenerator()->get_plugin_generator('core_question');
        $question = $questions->create_question('truefalse', null, ['category' => $questions->create_question_category()->id]);
        quiz_add_quiz_question($question->id, $quiz);
        $student = $this->getDataGenerator()->create_and_enrol($this->course);
        $this->scan();

        $chapter = $this->getDataGenerator()->get_plugin_generator('mod_book')->create_chapter(['bookid' => $book->id]);
        $chapter = $DB->get_record('book_chapters', ['id' => $chapter->id]);
        \mod_book\event\chapter_created::create_from_chapter($book, \context_module::instance($book->cmid), $chapter)->trigger();
        $questions->update_question($question, null, ['name' => 'Neu']);
        (new \assign(\context_module::instance($assign->cmid), null, null))->lock_submission($student->id);
        $this->assertEquals([$book->cmid, $quiz->cmid], array_values(array_unique(changes::of($this->course->id))));
    }

    public function test_a_restore_is_scanned(): void {
        global $USER;
        $this->scan();
        $mode = \backup::MODE_IMPORT;
        $backup = new \backup_controller(\backup::TYPE_1COURSE, $this->course->id, \backup::FORMAT_MOODLE, false, $mode, $USER->id);
        $backup->execute_plan();
        $backup->destroy();
        $target = \backup::TARGET_CURRENT_ADDING;
        $restore = new \restore_controller($backup->get_backupid(), $this->course->id, false, $mode, $USER->id, $target);
        $restore->execute_precheck();
        $restore->execute_plan();
        $restore->destroy();
        $this->cron();
        $this->assertCount(2, preg_grep('~/page\.xml$~', array_keys($this->lesbar->backups()[0])));
    }

    public function test_a_move_is_found_though_it_has_no_event(): void {
        $this->scan();
        (new task\check_layouts())->execute();
        $this->assertSame([], changes::of($this->course->id));
        $modinfo = get_fast_modinfo($this->course);
        moveto_module($modinfo->get_cm($this->page->cmid), $modinfo->get_section_info(2));
        (new task\check_layouts())->execute();
        $this->cron();
        $this->assertArrayHasKey('course/course.xml', $this->lesbar->backups()[0]);
    }

    public function test_a_new_name_is_passed_on_once(): void {
        $this->scan();
        update_course((object) ['id' => $this->course->id, 'fullname' => 'Lesen & Schreiben']);
        $this->cron();
        $this->edit('Eins.');
        $this->cron();
        $titles = array_map(fn($sent) => json_decode($sent->body)->title, $this->lesbar->sent('PATCH course'));
        $this->assertSame(['Lesen & Schreiben'], $titles);
    }

    public function test_a_course_that_lesbar_has_lost_is_scanned_again(): void {
        $this->scan();
        $this->edit('Eins.');
        $this->lesbar->next['GET summary'] = [fake_lesbar::answer(404, ['code' => 'not_found'])];
        $this->cron();
        $this->assertArrayHasKey('course/course.xml', $this->lesbar->backups()[1]);
    }

    public function test_a_new_default_level_is_sent_with_a_new_scan(): void {
        $this->scan();
        set_config('level', 'A2', 'local_lesbar');
        $this->cron();
        $this->assertMatchesRegularExpression("/\"target_level\".*?\r\n\r\nA2\r\n/s", $this->lesbar->sent('POST batches')[0]->body);
    }

    public function test_a_copy_of_the_site_sends_nothing_until_it_has_a_new_key(): void {
        global $CFG;
        $this->scan();
        $CFG->wwwroot = 'https://staging.example.com/moodle';
        delete_course($this->course, false);
        $this->cron();
        $this->assertSame([], $this->lesbar->requests);
        set_config('apikey', 'lsb_2_other', 'local_lesbar');
        $this->cron();
        $this->assertCount(1, $this->lesbar->sent('DELETE course'));
    }
}
