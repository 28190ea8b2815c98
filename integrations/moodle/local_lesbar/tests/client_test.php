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
 * The settings and the connection test.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 * @covers     \local_lesbar\client
 * @covers     \local_lesbar\config
 */
final class client_test extends connected_testcase {
    /**
     * Answers, and the cause that each shows.
     *
     * @return array
     */
    public static function failure_provider(): array {
        return [
            ['GET me', CURLE_COULDNT_RESOLVE_HOST, 'unknownhost'],
            ['GET me', CURLE_COULDNT_CONNECT, 'refused'],
            ['GET me', CURLE_OPERATION_TIMEDOUT, 'timeout'],
            ['GET me', CURLE_SSL_CACERT, 'tls'],
            ['GET me', CURLE_GOT_NOTHING, 'network'],
            ['GET me', new Response(301, ['Location' => 'https://elsewhere.invalid']), 'redirect'],
            ['GET me', new Response(200, [], '<html>'), 'notlesbar'],
            ['GET me', fake_lesbar::answer(404, ['code' => 'not_found']), 'notlesbar'],
            ['GET me', fake_lesbar::answer(401, ['code' => 'invalid_key']), 'wrongkey'],
            ['GET me', fake_lesbar::answer(401, ['code' => 'missing_key']), 'lostkey'],
            ['GET me', fake_lesbar::answer(200, ['tenant' => 'school']), 'tooold'],
            ['GET me', new Response(429), 'busy'],
            ['GET me', new Response(502, [], '<html>'), 'unavailable'],
            ['GET readyz', new Response(503), 'notready'],
        ];
    }

    /**
     * The connection test names the cause.
     *
     * @dataProvider failure_provider
     * @param string $route
     * @param int|Response $answer
     * @param string $cause
     */
    public function test_the_connection_test_names_the_cause(string $route, int|Response $answer, string $cause): void {
        $this->lesbar->next[$route] = [$answer];
        $this->assertSame($cause, $this->check());
    }

    public function test_moodles_blocked_hosts_hold_unless_the_administrator_may_and_does_exempt_lesbar(): void {
        global $CFG;
        set_config('url', 'http://127.0.0.1:8000', 'local_lesbar');
        set_config('curlsecurityblockedhosts', '127.0.0.0/8');
        set_config('allowprivate', 0, 'local_lesbar');
        $this->assertSame('blocked', $this->check());
        set_config('allowprivate', 1, 'local_lesbar');
        $this->assertSame('school', $this->check());
        $CFG->config_php_settings['curlsecurityblockedhosts'] = '127.0.0.0/8';
        $this->assertSame('blockedfixed', $this->check());
    }

    public function test_the_key_is_stored_encrypted_and_sent_as_a_bearer_token(): void {
        global $CFG;
        require_once($CFG->libdir . '/adminlib.php');
        $setting = new admin\setting_key();
        $this->assertNotSame('', $setting->write_setting("lsb_2\r\nHost: other"));
        $this->assertSame('', $setting->write_setting(' lsb_2_other '));
        $this->assertStringNotContainsString('lsb_2_other', $setting->get_setting());
        $this->check();
        $this->assertSame('Bearer lsb_2_other', $this->lesbar->requests[0]->request->getHeaderLine('Authorization'));
    }

    public function test_the_address_must_be_a_web_address(): void {
        global $CFG;
        require_once($CFG->libdir . '/adminlib.php');
        $setting = new admin\setting_url();
        foreach (['lesbar.invalid', 'file:///tmp', 'https://a:b@c.invalid', 'https://c.invalid/#x', 'https://a b'] as $bad) {
            $this->assertNotSame('', $setting->write_setting($bad), $bad);
        }
        $this->assertSame('', $setting->write_setting(' https://lesbar.invalid/lesbar/ '));
        $this->assertSame('https://lesbar.invalid/lesbar', config::url());
    }

    /**
     * Tests the connection.
     *
     * @return string The tenant, or the cause of the failure.
     */
    private function check(): string {
        try {
            return \core\di::get(client::class)->check();
        } catch (outage $outage) {
            return $outage->cause;
        }
    }
}
