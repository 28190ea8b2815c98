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

defined('MOODLE_INTERNAL') || die();

require_once(__DIR__ . '/fixtures/connected_testcase.php');

/**
 * What leaves Moodle.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 * @covers     \local_lesbar\packer
 */
final class packer_test extends connected_testcase {
    public function test_no_user_post_submission_or_password_is_sent(): void {
        global $DB;
        set_config('backup_general_users', 1, 'backup');
        set_config('backup_general_users_locked', 1, 'backup');
        $generator = $this->getDataGenerator();
        $student = $generator->create_and_enrol($this->course, 'student', ['lastname' => 'PRIVATE']);
        $forum = $this->add('forum', ['intro' => 'Stellt hier eure Fragen.']);
        $post = ['course' => $this->course->id, 'forum' => $forum->id, 'userid' => $student->id, 'message' => 'PRIVATE'];
        $generator->get_plugin_generator('mod_forum')->create_discussion($post);
        $generator->get_plugin_generator('mod_glossary')->create_content($this->add('glossary'), ['definition' => 'PRIVATE']);
        $assign = $this->add('assign', ['assignsubmission_onlinetext_enabled' => 1]);
        $submission = ['userid' => $student->id, 'cmid' => $assign->cmid, 'onlinetext' => 'PRIVATE'];
        $generator->get_plugin_generator('mod_assign')->create_submission($submission);
        $this->add('quiz', ['quizpassword' => 'PRIVATE']);
        $this->add('lesson', ['usepassword' => 1, 'password' => 'PRIVATE']);
        $this->add('url', ['externalurl' => 'https://example.com/?pwd=PRIVATE']);
        $this->add('lti', ['resourcekey' => 'PRIVATE', 'password' => 'PRIVATE', 'instructorcustomparameters' => 'a=PRIVATE']);
        $this->add_file($this->add('folder'), 'blatt.txt', 'Lies den Text.', ['author' => 'PRIVATE', 'source' => 'PRIVATE']);
        $DB->set_field('enrol', 'password', 'PRIVATE', ['courseid' => $this->course->id]);
        $generator->create_group(['courseid' => $this->course->id, 'name' => 'PRIVATE']);

        $this->cron();
        [$backup] = $this->lesbar->backups();
        $this->assertStringContainsString('Stellt hier eure Fragen.', implode($backup));
        $this->assertSame([], array_keys(preg_grep('/PRIVATE|<userid>/', $backup)));
    }

    public function test_documents_are_sent_and_other_files_are_only_listed(): void {
        $folder = $this->add('folder');
        $contents = ['Blatt.TXT' => 'Lies.', 'film.mp4' => 'Film', 'noten.xlsx' => 'Noten', 'alt.doc' => 'Alt'];
        $contents['riesig.pdf'] = str_repeat('x', packer::MAX_FILE_BYTES + 9);
        foreach ($contents as $name => $content) {
            $this->add_file($folder, $name, $content);
        }
        $this->cron();
        [$backup] = $this->lesbar->backups();
        $sent = array_map(fn($hash) => $backup['files/' . substr($hash, 0, 2) . "/$hash"] ?? null, array_map('sha1', $contents));
        $this->assertSame(packer::MAX_FILE_BYTES + 1, substr_count(array_pop($sent), "\0"));
        $this->assertSame(['Blatt.TXT' => 'Lies.', 'film.mp4' => null, 'noten.xlsx' => null, 'alt.doc' => "\0"], $sent);
        $this->assertStringContainsString('film.mp4', $backup['files.xml']);
    }

    public function test_the_sites_import_defaults_leave_nothing_out_and_nothing_stays_on_disk(): void {
        global $CFG;
        set_config('backup_import_activities', 0, 'backup');
        set_config('backup_import_activities_locked', 1, 'backup');
        $this->cron();
        $this->assertStringContainsString('Der Hund schläft.', implode($this->lesbar->backups()[0]));
        $this->assertSame([], glob("$CFG->backuptempdir/*"));
    }

    /**
     * Puts a file into a folder.
     *
     * @param \stdClass $folder
     * @param string $name
     * @param string $content
     * @param array $more Other fields of its record.
     */
    private function add_file(\stdClass $folder, string $name, string $content, array $more = []): void {
        $area = ['contextid' => \context_module::instance($folder->cmid)->id, 'component' => 'mod_folder', 'filearea' => 'content'];
        $record = $area + ['itemid' => 0, 'filepath' => '/', 'filename' => $name] + $more;
        get_file_storage()->create_file_from_string($record, $content);
    }
}
